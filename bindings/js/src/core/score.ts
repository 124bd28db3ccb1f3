import type { Engine, FileContent } from "./engine.js";
import type { Address } from "./functions.js";
import { Handle } from "./handle.js";
import { secondsOf } from "./time.js";

export interface BakeOptions {
  /** By default the first. */
  timeline?: string;
  /** How a robot's clip is read. By default the timeline's own. */
  profile?: "full" | "firmware";
}

/** One timeline, packed for playback. Any number of performers may share it. */
export class Clip extends Handle {
  /** Infinity if it is endless. */
  readonly durationSeconds: number;
  /** The warnings from baking it. */
  readonly notes: readonly string[];

  /** @internal */
  constructor(engine: Engine, address: Address) {
    super("clip", engine, address, engine.api.troupe_clip_free);
    this.notes = engine.notes();
    this.durationSeconds = secondsOf(engine.api.troupe_clip_duration_us(address));
  }
}

/** A document of one or more timelines. */
export class Score extends Handle {
  readonly timelines: readonly string[];
  /** The warnings from reading it. */
  readonly notes: readonly string[];

  /** @internal */
  constructor(engine: Engine, content: FileContent) {
    const { api } = engine;
    const address = engine.attempt(() => api.troupe_score_read(...engine.lendFile(content), engine.messages));
    super("score", engine, address, api.troupe_score_free);
    this.notes = engine.notes();
    this.timelines = engine.names((index) => api.troupe_score_timeline_name(address, index));
  }

  bake({ timeline, profile }: BakeOptions = {}): Clip {
    const { engine } = this;
    const { api, messages } = engine;
    const bake = () =>
      api.troupe_clip_bake(this.address, engine.lendText(timeline), engine.lendText(profile), messages);
    return new Clip(engine, engine.attempt(bake));
  }

  /** As a file of a format such as "troupe", "vector-bin" or "ahap". `notes` lists what that cannot hold. */
  write(format: string): { bytes: Uint8Array; notes: string[] } {
    const { engine } = this;
    const { api, messages } = engine;
    const file = engine.attempt(() =>
      api.troupe_score_write(this.address, engine.lendText(format), messages),
    );
    const bytes = new Uint8Array(
      api.memory.buffer,
      api.troupe_bytes_data(file),
      api.troupe_bytes_size(file),
    ).slice();
    api.troupe_bytes_free(file);
    return { bytes, notes: engine.notes() };
  }
}
