import type { Studio } from "../app/studio";
import type { Bytes, Core } from "../core/core";
import { Fault } from "../core/diagnostic";
import { type Format, packed, Tape } from "./tape";

/** A browser decodes a file whole, to floats, which for one larger than this can take gigabytes. */
const largeBytes = 16 << 20;

/** The sound of any audio or video file. */
export async function decode({ core, files }: Studio, path: string, bytes: Bytes): Promise<Tape> {
  const byServer = async (): Promise<Tape | null> => plainTape(core, await files.decodeSound(path, bytes));
  const isLarge = bytes.length > largeBytes;
  const tape =
    plainTape(core, bytes) ??
    (isLarge && files.hasServer ? await byServer().catch(() => null) : null) ??
    (await byBrowser(bytes, isLarge ? 24_000 : 48_000)) ??
    (await byServer());
  if (!tape) throw new Fault({ file: path, cause: "it holds no sound" });
  return tape;
}

/** A 16-bit WAV file needs no decoding. */
function plainTape(core: Core, bytes: Bytes): Tape | null {
  const layout = core.call<(Format & { offset: number; size: number }) | null>(
    "media.plain_layout",
    {},
    bytes.subarray(0, 1 << 16),
  );
  if (!layout) return null;
  const { offset, size, ...format } = layout;
  return new Tape(format, new Blob([bytes.subarray(offset, offset + size)]));
}

async function byBrowser(bytes: Bytes, rateHz: number): Promise<Tape | null> {
  const decoder = new OfflineAudioContext(1, 1, rateHz);
  const buffer = await decoder.decodeAudioData(bytes.slice().buffer).catch(() => null);
  if (!buffer) return null;
  const channels = Array.from({ length: buffer.numberOfChannels }, (_, i) => buffer.getChannelData(i));
  const stride = 1 << 20;
  const parts: Blob[] = [];
  for (let frame = 0; frame < buffer.length; frame += stride) {
    if (frame > 0) await new Promise((pageHasRun) => setTimeout(pageHasRun));
    parts.push(new Blob([packed(channels.map((channel) => channel.subarray(frame, frame + stride)))]));
  }
  return new Tape({ rate_hz: buffer.sampleRate, channels: channels.length }, new Blob(parts));
}
