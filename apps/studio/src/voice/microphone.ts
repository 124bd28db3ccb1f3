import { Fault } from "../core/diagnostic";
import type { Format } from "../sound/tape";
import { Store } from "../ui/store";
import captureUrl from "./capture.worklet.ts?worker&url";

/** The meter shows this many decibels below full scale. */
const meterRangeDb = 54;
const meterFall = 0.04;

const refusals: Record<string, { cause: string; remedy: string }> = {
  NotAllowedError: {
    cause: "the browser was not allowed to use the microphone",
    remedy: "allow it in this site's settings, beside the address, and try again",
  },
  NotFoundError: { cause: "no microphone was found", remedy: "plug one in and try again" },
  NotReadableError: {
    cause: "the microphone could not be started",
    remedy: "close any other program that is using it",
  },
};

async function openStream(isCall: boolean): Promise<MediaStream> {
  if (!navigator.mediaDevices)
    throw new Fault({
      cause: "a browser offers its microphone only to secure pages",
      remedy: "open this one over HTTPS, or from localhost",
    });
  try {
    // A call's processing dulls the consonants and pumps the level.
    return await navigator.mediaDevices.getUserMedia({
      audio: { echoCancellation: isCall, noiseSuppression: isCall, autoGainControl: isCall },
    });
  } catch (error) {
    const known = error instanceof DOMException ? refusals[error.name] : undefined;
    throw known ? new Fault(known) : error;
  }
}

export interface Listener {
  hear(samples: Float32Array, format: Format): void;
  /** It was unplugged, or the permission was taken back. */
  lost(): void;
}

/** An open microphone, as one channel. */
export class Microphone {
  /** From 0 to 1, for a meter. */
  readonly level = new Store(0);
  readonly format: Format;
  private isOpen = true;

  private constructor(
    private readonly stream: MediaStream,
    private readonly context: AudioContext,
    listener: Listener,
  ) {
    this.format = { rate_hz: context.sampleRate, channels: 1 };
    const capture = new AudioWorkletNode(context, "capture", {
      numberOfOutputs: 0,
      channelCount: 1,
      channelCountMode: "explicit",
    });
    capture.port.onmessage = ({ data }: MessageEvent<Float32Array>) => {
      if (!this.isOpen) return;
      this.measure(data);
      listener.hear(data, this.format);
    };
    context.createMediaStreamSource(stream).connect(capture);
    for (const track of stream.getTracks()) track.onended = () => listener.lost();
  }

  /** In a call, the browser takes out noise and what the speakers play. */
  static async open(listener: Listener, { isCall = false } = {}): Promise<Microphone> {
    const stream = await openStream(isCall);
    // Its own, so that closing it frees the capturing node.
    const context = new AudioContext();
    try {
      await context.audioWorklet.addModule(captureUrl);
      return new Microphone(stream, context, listener);
    } catch (error) {
      release(stream, context);
      throw error;
    }
  }

  close(): void {
    if (this.isOpen) release(this.stream, this.context);
    this.isOpen = false;
  }

  private measure(samples: Float32Array): void {
    const peak = samples.reduce((highest, sample) => Math.max(highest, Math.abs(sample)), 0);
    const level = 1 + (20 * Math.log10(peak)) / meterRangeDb;
    this.level.set(Math.min(Math.max(level, this.level.get() - meterFall, 0), 1));
  }
}

function release(stream: MediaStream, context: AudioContext): void {
  for (const track of stream.getTracks()) track.stop();
  void context.close();
}
