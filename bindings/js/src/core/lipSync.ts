import { Ear } from "./ear.js";
import type { Engine } from "./engine.js";
import { Handle } from "./handle.js";
import { type Mouth, readMouths } from "./mouth.js";
import { floatsOf, type Samples, sampleRate } from "./samples.js";
import { secondsOf } from "./time.js";

/** Turns one voice into mouth frames as it arrives. How its samples are divided changes nothing. */
export class LiveLipSync extends Handle {
  /** A frame is ready once the audio is this far past its time. */
  readonly delaySeconds: number;
  private readonly ear: Ear;

  /** @internal */
  constructor(engine: Engine, rateHz: number) {
    const { api, messages } = engine;
    const address = engine.attempt(() => api.troupe_lip_sync_new(sampleRate(rateHz), 1, messages));
    const ear = new Ear(api, address);
    super("lip sync", engine, address, ear.free.bind(ear));
    this.ear = ear;
    this.delaySeconds = secondsOf(api.troupe_lip_sync_delay_us(address));
  }

  /** The frames that these samples complete. */
  push(samples: Samples): Mouth[] {
    const mouths: Mouth[] = [];
    this.openEar.hear(floatsOf(samples), mouths);
    return mouths;
  }

  /** The frames still due, until the mouth is at rest. The next samples begin a new stream, at time 0. */
  end(): Mouth[] {
    return this.openEar.drain();
  }

  private get openEar(): Ear {
    void this.address;
    return this.ear;
  }
}

/** @internal */
export function lipSyncOf(engine: Engine, samples: Samples, rateHz: number): Mouth[] {
  const { api, messages } = engine;
  const line = engine.attempt(() => {
    const [data] = engine.lendFile(floatsOf(samples));
    return api.troupe_line_new(data, samples.length, sampleRate(rateHz), 1, messages);
  });
  const mouths = readMouths(api.memory, api.troupe_line_frames(line), api.troupe_line_frame_count(line));
  api.troupe_line_free(line);
  return mouths;
}
