import { Actor } from "./actor.js";
import { Character } from "./character.js";
import { wholeWithin, within } from "./errors.js";
import type { Address } from "./functions.js";
import type { Clip } from "./score.js";

export interface PerformerOptions {
  /** The same seed, and the same commands at the same times, give the same frames on every machine. */
  seed?: number;
  /** Whether it blinks, glances and emotes by itself. By default it does. */
  spontaneous?: boolean;
}

/** @internal */
export function newPerformer(
  body: Character | Clip,
  { seed = 0, spontaneous = true }: PerformerOptions,
): Address {
  const { engine, address } = body;
  const { api, messages } = engine;
  const bits = BigInt(wholeWithin(seed, "seed", 0));
  return engine.attempt(() =>
    body instanceof Character
      ? api.troupe_performer_new(address, bits, Number(spontaneous), messages)
      : api.troupe_performer_for_clip(address, bits, messages),
  );
}

/** One character with its own clock, whose frames are named numbers for you to show. */
export class Performer extends Actor {
  private values = new Float32Array();
  private valuesAt: Address = 0;
  private names: readonly string[] = [];

  /** @internal */
  constructor(body: Character | Clip, options: PerformerOptions) {
    super(
      "performer",
      body.engine,
      newPerformer(body, options),
      body instanceof Character ? body.emotes : [],
    );
  }

  /** Moves the clock forwards to `seconds`, counted from when it was made, and makes a new frame. */
  advance(seconds: number): void {
    this.makeFrame(seconds);
  }

  /** Playing a clip may add some at the end, from the next frame. */
  get channelNames(): readonly string[] {
    const { engine, address } = this;
    if (this.names.length !== engine.api.troupe_channel_count(address))
      this.names = engine.names((index) => engine.api.troupe_channel_name(address, index));
    return this.names;
  }

  /** The frame's value for each of `channelNames`. It is a view of Troupe's memory: copy it to keep it past the next call. */
  get channels(): Float32Array {
    const { api } = this.engine;
    const first = api.troupe_channel_values(this.address);
    const count = api.troupe_channel_count(this.address);
    if (first !== this.valuesAt || count !== this.values.length) {
      this.values = new Float32Array(api.memory.buffer, first, count);
      this.valuesAt = first;
    }
    return this.values;
  }

  /** Degrees to the character's own left, and up. With null, it attends to what is straight ahead. */
  look(direction: { yawDegrees: number; pitchDegrees: number } | null): void {
    const { api } = this.engine;
    if (!direction) return void api.troupe_performer_look_ahead(this.address);
    const yaw = within(direction.yawDegrees, "yawDegrees", -360, 360);
    api.troupe_performer_look(this.address, yaw, within(direction.pitchDegrees, "pitchDegrees", -360, 360));
  }
}
