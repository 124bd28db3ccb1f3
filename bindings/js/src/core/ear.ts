import type { Address, Functions } from "./functions.js";
import { type Mouth, mouthBytes, readMouths } from "./mouth.js";

/** Samples are heard this many at a time. At the lowest rate, their frames fit the room. */
const blockSamples = 512;
const room = 64;

/** Passes samples to a `troupe_lip_sync`. It needs nothing that an audio worklet lacks. */
export class Ear {
  private readonly samples: Address;
  private readonly frames: Address;
  private block = new Float32Array();

  /** Takes over `lipSync`. */
  constructor(
    private readonly api: Functions,
    private readonly lipSync: Address,
  ) {
    this.frames = api.malloc(room * mouthBytes + 4 * blockSamples);
    this.samples = this.frames + room * mouthBytes;
  }

  /** Adds to `mouths` the frames that these samples complete. */
  hear(samples: Float32Array, mouths: Mouth[]): void {
    const { api } = this;
    // A view is emptied when the memory grows.
    if (this.block.length === 0) this.block = new Float32Array(api.memory.buffer, this.samples, blockSamples);
    for (let from = 0; from < samples.length; from += blockSamples) {
      const part = samples.length <= blockSamples ? samples : samples.subarray(from, from + blockSamples);
      this.block.set(part);
      const count = api.troupe_lip_sync_push(this.lipSync, this.samples, part.length, this.frames, room);
      if (count > 0) mouths.push(...readMouths(api.memory, this.frames, count));
    }
  }

  drain(): Mouth[] {
    const count = this.api.troupe_lip_sync_drain(this.lipSync, this.frames, room);
    const mouths = readMouths(this.api.memory, this.frames, count);
    return count < room ? mouths : [...mouths, ...this.drain()];
  }

  free(): void {
    this.api.troupe_lip_sync_free(this.lipSync);
    this.api.free(this.frames);
  }
}
