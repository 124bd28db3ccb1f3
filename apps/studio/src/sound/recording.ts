import type { Core } from "../core/core";
import type { Bus } from "./bus";
import type { Area, Medium } from "./medium";
import type { Tape } from "./tape";

const pieceMs = 5000;
/** A browser rounds where it starts in a piece, so each runs on a little and is cut off where the next starts. */
const spareFrames = 16;
const mostPieces = 4;

/** A sound file. Only the few pieces that were played last are held ready. */
export class Recording implements Medium {
  private readonly pieces = new Map<number, Promise<AudioBuffer>>();

  constructor(
    private readonly core: Core,
    private readonly path: string,
    readonly tape: Tape,
  ) {}

  get durationMs(): number {
    return this.tape.durationMs;
  }

  /** Measures the waveform for as long as it is wanted. It can be drawn as far as that has got. */
  async measure(isWanted: () => boolean, onProgress: () => void): Promise<void> {
    const { core, path, tape } = this;
    core.call("media.begin_peaks", { path, ...tape.format });
    for await (const { samples } of tape.blocks()) {
      if (!isWanted()) return;
      core.call("media.push_peaks", { path }, samples);
      onProgress();
    }
  }

  play(bus: Bus, originS: number, fromMs: number): number {
    const index = Math.floor(fromMs / pieceMs);
    const toMs = (index + 1) * pieceMs;
    const timeS = (ms: number): number => originS + ms / 1000;
    this.piece(index).then(
      (buffer) => bus.play(buffer, timeS(index * pieceMs), { fromS: timeS(fromMs), toS: timeS(toMs) }),
      () => this.pieces.delete(index), // Such as for want of memory. It is silent this time.
    );
    return toMs;
  }

  draw(context: CanvasRenderingContext2D, area: Area, fromMs: number, toMs: number): void {
    const endMs = Math.min(toMs, this.durationMs);
    if (endMs <= fromMs) return;
    const width = (area.width * (endMs - fromMs)) / (toMs - fromMs);
    const span = { path: this.path, from_ms: fromMs, to_ms: endMs, columns: Math.ceil(width) };
    fillPeaks(
      context,
      { ...area, width },
      new Float32Array(this.core.request("media.peaks", span).bytes.buffer),
    );
  }

  private piece(index: number): Promise<AudioBuffer> {
    const piece = this.pieces.get(index) ?? this.read(index);
    this.pieces.delete(index);
    this.pieces.set(index, piece);
    for (const oldest of [...this.pieces.keys()].slice(0, -mostPieces)) this.pieces.delete(oldest);
    return piece;
  }

  private async read(index: number): Promise<AudioBuffer> {
    const { rate_hz, channels } = this.tape.format;
    const frames = (rate_hz * pieceMs) / 1000;
    const samples = await this.tape.read(index * frames, frames + spareFrames);
    const length = samples.length / channels;
    const buffer = new AudioBuffer({ length, numberOfChannels: channels, sampleRate: rate_hz });
    for (let channel = 0; channel < channels; channel++) {
      const own = buffer.getChannelData(channel);
      for (let i = 0; i < length; i++) own[i] = samples[i * channels + channel] ?? 0;
    }
    return buffer;
  }
}

/** `peaks` has a low and a high for each column. Silence is a thin line. */
export function fillPeaks(context: CanvasRenderingContext2D, area: Area, peaks: Float32Array): void {
  const columns = peaks.length / 2;
  const middle = area.y + area.height / 2;
  const reach = area.height / 2 - 1;
  const xOf = (column: number): number => area.x + ((column + 0.5) * area.width) / columns;
  context.beginPath();
  for (let column = 0; column < columns; column++)
    context.lineTo(xOf(column), middle - reach * (peaks[2 * column + 1] ?? 0) - 0.5);
  for (let column = columns - 1; column >= 0; column--)
    context.lineTo(xOf(column), middle - reach * (peaks[2 * column] ?? 0) + 0.5);
  context.fill();
}
