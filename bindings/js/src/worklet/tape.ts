import type { Chunk } from "./messages.js";
import { Resampler } from "./resampler.js";

/** Speech fades in over this long, and where it stops short it dies away as fast. */
const edgeSeconds = 0.002;
const inaudible = 1e-6;

/** Chunks of speech, as one smooth stream at the context's rate. It stops when it runs dry, until it is started. */
export class Tape {
  isRolling = false;
  private readonly resampler: Resampler;
  private chunks: Chunk[] = [];
  /** The next sample's chunk, and its index there. */
  private chunk = 0;
  private index = 0;
  /** Where that chunk begins. */
  private chunkPosition = 0;
  private rateHz: number;
  private gain = 0;
  private last = 0;
  /** What is left of the last sample before a stop. */
  private tail = 0;

  constructor(outputHz: number) {
    this.resampler = new Resampler(outputHz);
    this.rateHz = outputHz;
  }

  get isEmpty(): boolean {
    return this.chunk === this.chunks.length;
  }

  get position(): number {
    return this.chunkPosition + this.index / this.rateHz;
  }

  add(chunk: Chunk): void {
    if (this.chunk > this.chunks.length / 2) {
      this.chunks = this.chunks.slice(this.chunk);
      this.chunk = 0;
    }
    this.chunks.push(chunk);
  }

  /** Drops all that it holds. What is added next lies at `position`. */
  clear(position: number): void {
    this.chunks = [];
    this.chunk = this.index = this.gain = this.last = this.tail = 0;
    this.chunkPosition = position;
    this.isRolling = false;
    this.resampler.silence();
  }

  /** Fills `block`, and returns for how much of it the tape rolled. */
  read(block: Float32Array): number {
    const { resampler } = this;
    if (!this.isRolling && resampler.isSilent) {
      block.fill(0);
      return 0;
    }
    let rolled = 0;
    for (let i = 0; i < block.length; i++) {
      while (resampler.needsInput) resampler.put(this.next(), this.rateHz);
      block[i] = resampler.take();
      if (this.isRolling) rolled++;
    }
    return rolled;
  }

  private next(): number {
    const chunk = this.isRolling ? this.chunks[this.chunk] : undefined;
    if (this.isRolling && !chunk) {
      this.isRolling = false;
      this.tail = this.last;
      this.gain = 0;
    }
    this.rateHz = chunk?.rateHz ?? this.rateHz;
    const change = 1 / (edgeSeconds * this.rateHz);
    this.tail = Math.abs(this.tail) > inaudible ? this.tail * (1 - change) : 0;
    this.last = this.tail;
    if (chunk) {
      this.gain = Math.min(this.gain + change, 1);
      this.last += this.gain * this.takeFrom(chunk);
    }
    return this.last;
  }

  private takeFrom({ samples, rateHz }: Chunk): number {
    const sample = samples[this.index++] ?? 0;
    if (this.index >= samples.length) {
      this.chunkPosition += samples.length / rateHz;
      this.chunk++;
      this.index = 0;
    }
    return sample;
  }
}
