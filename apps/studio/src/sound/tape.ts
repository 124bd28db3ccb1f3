export interface Format {
  rate_hz: number;
  channels: number;
}

const fullScale = 32768;
const sampleBytes = Int16Array.BYTES_PER_ELEMENT;

/** Interleaved 16-bit samples. They are in a `Blob`, which the browser may keep on disk. */
export class Tape {
  readonly frames: number;

  constructor(
    readonly format: Format,
    readonly samples: Blob,
  ) {
    this.frames = Math.floor(samples.size / sampleBytes / format.channels);
  }

  get durationMs(): number {
    return (1000 * this.frames) / this.format.rate_hz;
  }

  /** Interleaved, with a full scale of ±1. It is shorter at the end. */
  async read(frame: number, count: number): Promise<Float32Array> {
    const frameBytes = sampleBytes * this.format.channels;
    const part = this.samples.slice(frame * frameBytes, Math.min(frame + count, this.frames) * frameBytes);
    const samples = new Float32Array(new Int16Array(await part.arrayBuffer()));
    for (let i = 0; i < samples.length; i++) samples[i] = (samples[i] ?? 0) / fullScale;
    return samples;
  }

  /** All of it, with the share that has then been given. The page runs between blocks. */
  async *blocks(): AsyncGenerator<{ samples: Float32Array; done: number }> {
    const count = Math.ceil(200_000 / this.format.channels);
    for (let frame = 0; frame < this.frames; frame += count)
      yield { samples: await this.read(frame, count), done: Math.min((frame + count) / this.frames, 1) };
  }
}

/** Part of a tape, from equally long channels. */
export function packed(channels: Float32Array[]): Int16Array<ArrayBuffer> {
  const samples = new Int16Array(channels.length * (channels[0]?.length ?? 0));
  channels.forEach((channel, index) => {
    for (let i = 0; i < channel.length; i++) {
      const sample = Math.round((channel[i] ?? 0) * fullScale);
      samples[i * channels.length + index] = Math.max(-fullScale, Math.min(sample, fullScale - 1));
    }
  });
  return samples;
}
