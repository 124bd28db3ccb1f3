import type { Follower, Voice } from "../speech/voice.js";
import type { Engine } from "./engine.js";
import { TroupeError, wholeWithin, within } from "./errors.js";
import type { Address } from "./functions.js";
import { Handle } from "./handle.js";
import { type Mouth, mouthBytes, mouthSeconds, restingMouth, writeMouths } from "./mouth.js";
import { Clip } from "./score.js";
import { microseconds, secondsOf } from "./time.js";

interface Layered {
  /** From 0 to 7, mixed upwards. By default 0. */
  layer?: number;
}

interface Faded extends Layered {
  fadeSeconds?: number;
}

export interface PlayOptions extends Faded {
  /** How many times to play it, or Infinity. By default 1. */
  loops?: number;
}

export interface EmoteOptions {
  /** From 0 to 1. By default 1. */
  strength?: number;
  /** In place of the emote's own. With Infinity, it stays until `stopEmote`. */
  holdSeconds?: number;
}

export interface FrameEvent {
  /** Such as "event", "wait", "marker", "launch", "media" or "end". Later versions may add kinds. */
  kind: string;
  name: string;
  timeSeconds: number;
  layer: number;
  /** A launch's magnitude, a sound's or media file's volume, or an audio parameter's value. */
  value: number;
  /** Of a launch, or of an audio parameter's ramp. */
  durationSeconds: number;
  /** Where in its file a media event starts. */
  offsetSeconds: number;
  /** The new state of an audio state or switch, or an expression's phase. */
  setting: string;
}

const handling = { roundTrip: 0, on: 1, off: 2 };

const layerOf = ({ layer = 0 }: Layered): number => wholeWithin(layer, "layer", 0, 7);
const fadeOf = ({ fadeSeconds = 0 }: Faded): bigint => microseconds(fadeSeconds, "fadeSeconds");

/** @internal */
export function checkedEmote({ strength = 1, holdSeconds }: EmoteOptions): [number, number, bigint] {
  within(strength, "strength", 0, 1);
  if (holdSeconds === Number.POSITIVE_INFINITY) return [handling.on, strength, -1n];
  return [
    handling.roundTrip,
    strength,
    holdSeconds === undefined ? -1n : microseconds(holdSeconds, "holdSeconds"),
  ];
}

/** Making a BigInt takes a good part of a frame's time, and a crowd shares one clock. */
const latest = { seconds: 0, microseconds: 0n };

/** What a `Performer` and an `Avatar` can both be told. A command takes effect at the time of the last frame. */
export abstract class Actor extends Handle {
  /** The names that `emote` takes. */
  readonly emotes: readonly string[];
  /** @internal */
  protected nowSeconds = 0;
  private following?: { voice: Voice; follower: Follower; shown: Mouth };

  /** @internal */
  constructor(kind: string, engine: Engine, address: Address, emotes: readonly string[]) {
    super(kind, engine, address, engine.api.troupe_performer_free);
    this.emotes = emotes;
  }

  /** Replaces a layer's clip, whose last frame stays until `stop`. Returns notes on what this body cannot show. */
  play(clip: Clip, options: PlayOptions = {}): string[] {
    const { engine } = this;
    if (!(clip instanceof Clip)) throw new TypeError("play takes a clip, which a score's bake() makes");
    if (clip.engine !== engine) {
      throw new TroupeError(
        "the clip belongs to another engine; read it with avatar.readScore, or give Avatar.rig the option `troupe`",
      );
    }
    const { loops = 1 } = options;
    const times = loops === Number.POSITIVE_INFINITY ? 0n : BigInt(wholeWithin(loops, "loops", 1));
    const { api, messages } = engine;
    engine.attempt(() =>
      api.troupe_performer_play(
        this.address,
        layerOf(options),
        clip.address,
        times,
        fadeOf(options),
        messages,
      ),
    );
    return engine.notes();
  }

  stop(options: Faded = {}): void {
    this.engine.api.troupe_performer_stop(this.address, layerOf(options), fadeOf(options));
  }

  seek(seconds: number, options: Layered = {}): void {
    this.engine.api.troupe_performer_seek(this.address, layerOf(options), microseconds(seconds, "seconds"));
  }

  /** 0 pauses. Each play starts at 1. */
  setRate(rate: number, options: Layered = {}): void {
    this.engine.api.troupe_performer_set_rate(this.address, layerOf(options), within(rate, "rate", 0, 1000));
  }

  /** From 0 to 1. Each play starts at 1. */
  setWeight(weight: number, options: Faded = {}): void {
    within(weight, "weight", 0, 1);
    this.engine.api.troupe_performer_set_weight(this.address, layerOf(options), weight, fadeOf(options));
  }

  /** Resumes each layer that waits for this event, and tells whether any did. */
  release(event: string): boolean {
    const { engine } = this;
    return (
      engine.lending(() => engine.api.troupe_performer_release(this.address, engine.lendText(event))) !== 0
    );
  }

  /** Stops each layer that waits for this event, and tells whether any did. */
  cancel(event: string): boolean {
    const { engine } = this;
    return (
      engine.lending(() => engine.api.troupe_performer_cancel(this.address, engine.lendText(event))) !== 0
    );
  }

  emote(name: string, options: EmoteOptions = {}): void {
    this.ask(name, ...checkedEmote(options));
  }

  stopEmote(name: string): void {
    this.ask(name, handling.off, 1, -1n);
  }

  blink(): void {
    this.engine.api.troupe_performer_blink(this.address);
  }

  /** Shows frames of lip sync, whose time 0 is now. An empty list shuts the mouth. */
  speak(mouths: readonly Mouth[]): void {
    this.engine.api.troupe_performer_hush(this.address);
    this.queue(mouths, this.nowSeconds);
  }

  /** Takes its mouth and its timed emotes from a `SpeechPlayer` or a `LipSync`, in place of any before. */
  follow(voice: Voice | null): void {
    if (voice && !("followers" in voice))
      throw new TypeError("follow takes a SpeechPlayer or a LipSync, from `await create(…)`");
    this.engine.api.troupe_performer_hush(this.address);
    this.leaveVoice();
    if (!voice) return;
    const follower: Follower = { actor: this, emphasis: 0 };
    voice.followers.add(follower);
    this.following = { voice, follower, shown: restingMouth };
  }

  /** Those between the last two frames, in order of time. */
  get events(): FrameEvent[] {
    const { engine, address } = this;
    const { api } = engine;
    return Array.from({ length: api.troupe_event_count(address) }, (_, index) => ({
      kind: engine.text(api.troupe_event_kind(address, index)),
      name: engine.text(api.troupe_event_name(address, index)),
      timeSeconds: secondsOf(api.troupe_event_time_us(address, index)),
      layer: api.troupe_event_layer(address, index),
      value: api.troupe_event_value(address, index),
      durationSeconds: secondsOf(api.troupe_event_duration_us(address, index)),
      offsetSeconds: secondsOf(api.troupe_event_offset_us(address, index)),
      setting: engine.text(api.troupe_event_setting(address, index)),
    }));
  }

  override dispose(): void {
    this.leaveVoice();
    super.dispose();
  }

  /** @internal */
  protected makeFrame(seconds: number): void {
    const { engine } = this;
    if (!(seconds >= this.nowSeconds)) within(seconds, "the time", this.nowSeconds);
    if (this.following) this.listen(this.following, seconds);
    if (seconds !== latest.seconds) {
      latest.microseconds = microseconds(seconds, "the time");
      latest.seconds = seconds;
    }
    if (!engine.api.troupe_performer_advance(this.address, latest.microseconds, engine.messages))
      throw engine.failure();
    this.nowSeconds = seconds;
  }

  /** The voice keeps its own time. Its present mouth is queued so that it is reached by `seconds`. */
  private listen(following: NonNullable<Actor["following"]>, seconds: number): void {
    const { voice, follower, shown } = following;
    const { mouth } = voice;
    if (mouth === restingMouth && shown === restingMouth) return;
    const startSeconds = Math.max(this.nowSeconds, seconds - mouthSeconds);
    this.queue([{ ...mouth, timeSeconds: 0, emphasis: follower.emphasis }], startSeconds);
    follower.emphasis = 0;
    following.shown = mouth;
  }

  private leaveVoice(): void {
    this.following?.voice.followers.delete(this.following.follower);
    this.following = undefined;
  }

  private queue(mouths: readonly Mouth[], startSeconds: number): void {
    const { engine } = this;
    const { api, messages } = engine;
    engine.attempt(() => {
      const frames = engine.lend(mouths.length * mouthBytes);
      writeMouths(api.memory, frames, mouths);
      const start = microseconds(startSeconds, "the time");
      return api.troupe_performer_speak(this.address, frames, mouths.length, start, messages);
    });
  }

  private ask(name: string, how: number, strength: number, holdUs: bigint): void {
    const { engine } = this;
    const { api, messages } = engine;
    engine.attempt(() =>
      api.troupe_performer_emote(this.address, engine.lendText(name), how, strength, holdUs, messages),
    );
  }
}
