import type { Studio } from "../app/studio";
import { Fault } from "../core/diagnostic";
import { type Length, millisecondsOf } from "../core/time";
import { PlayOn } from "../devices/playOn";
import { Mixer } from "../sound/mixer";
import { Rumble } from "../sound/rumble";
import { preference, Store } from "../ui/store";
import { type Device, DeviceChoice } from "./device";
import { Run } from "./run";
import { Ticker } from "./ticker";
import { addTransportCommands } from "./transportCommands";

export type { Device };

export interface Cursor {
  /** Its place on the timeline. */
  written_ms: number;
  /** The index of the innermost repeat that it is playing. */
  repeat: number | null;
}

interface Place extends Cursor {
  played_ms: number;
}

interface Baked {
  duration_ms: Length;
  /** Whether baking it can keep up with a drag. */
  is_quick: boolean;
}

/** Each bake is replayed up to the cursor, which past this would slow a drag. */
const quickReplayMs = 180_000;

/** Plays the shown timeline, by the audio clock. */
export class Transport {
  /** It stays true while an event waits. */
  readonly playing = new Store(false);
  readonly cursor = new Store<Cursor>({ written_ms: 0, repeat: null });
  /** The names of the events at which playing has halted. */
  readonly waitsFor = new Store<string[] | null>(null);
  /** The effect that is playing by itself. */
  readonly auditioned = new Store<string | null>(null);
  readonly loops = preference<boolean>("loop", false);
  /** The start offset, which is 0 for none, and whether it counts the time spent in repeats. */
  readonly offset = new Store({ ms: 0, includesRepeats: false });
  /** The place on the timeline where the start offset leads. What lies before it is shaded. */
  readonly startsAtMs = new Store(0);
  readonly durationMs = new Store(0);
  readonly hasTouch = new Store(false);
  readonly devices: DeviceChoice;
  readonly device: Store<Device>;
  /** It rises whenever the core's playback has a new frame to show. */
  readonly frame = new Store(0);
  readonly mixer: Mixer;
  readonly rumble: Rumble;
  readonly playOn: PlayOn;

  private baked: Baked = { duration_ms: 0, is_quick: true };
  private playedMs = 0;
  private run?: Run;
  private liveHolds = 0;
  private readonly ticker = new Ticker((elapsedMs) => this.tick(elapsedMs));

  constructor(private readonly studio: Studio) {
    const { cast, core, editor } = studio;
    this.devices = new DeviceChoice(core);
    this.device = this.devices.chosen;
    this.mixer = new Mixer(studio);
    this.rumble = new Rumble(core);

    editor.switched.subscribe(() => this.rewind());
    editor.outline.subscribe(() => this.refresh());
    editor.opened.subscribe(() => this.rewind());
    editor.revision.subscribe(() => this.baked.is_quick && this.playedMs < quickReplayMs && this.refresh());
    cast.actor.subscribe(() => this.refresh());
    this.offset.subscribe(() => this.startsAtMs.set(this.start().written_ms));
    addTransportCommands(studio.commands, this);
    this.playOn = new PlayOn(studio, () => this.resume());
    for (const store of [this.loops, this.offset]) store.subscribe(() => this.playOn.revise());
    this.refresh();
  }

  /** Catches up with the score, the character and the sprites' lengths. It costs nothing if none has changed. */
  refresh(): void {
    if (!this.bake()) return;
    this.run?.revise();
    this.playOn.revise();
    if (this.auditioned.get() !== null) return;
    this.startsAtMs.set(this.start().written_ms);
    // A change to the repeats must not move the cursor.
    const { written_ms } = this.cursor.get();
    const isInPlace = this.run || this.place({ played_ms: this.playedMs }).written_ms === written_ms;
    this.show("playback.seek", isInPlace ? this.playedMs : this.place({ written_ms }).played_ms);
  }

  /** To where the cursor first reaches this place. Playing goes on from there. */
  seek(writtenMs: number): void {
    if (this.auditioned.get() !== null) this.stop();
    this.jump(this.place({ written_ms: writtenMs }).played_ms);
  }

  /** Seeks, and sounds a moment of what is there. */
  scrub(writtenMs: number): void {
    this.seek(writtenMs);
    if (!this.playing.get()) this.mixer.soundGrain(this.playedMs);
  }

  /** To the next or the previous whole frame. */
  step(direction: 1 | -1): void {
    const { frameMs } = this.studio.view.snapping;
    const frames = (direction * this.cursor.get().written_ms) / frameMs;
    this.stop();
    this.scrub(direction * Math.floor(frames + 1.001) * frameMs);
  }

  toEnd(): void {
    this.stop();
    if (Number.isFinite(this.durationMs.get())) this.jump(this.durationMs.get());
  }

  /** From the start offset if there is one, and otherwise from the cursor. */
  play(): void {
    if (this.auditioned.get() !== null) this.stop();
    const isAtEnd = this.playedMs >= this.durationMs.get();
    if (this.offset.get().ms > 0 || isAtEnd) this.playFromStart();
    else this.playFrom(this.playedMs);
  }

  playFromStart(): void {
    this.stop();
    const { played_ms } = this.start();
    if (played_ms > this.durationMs.get())
      throw new Fault({ cause: "the start offset lies past the end", remedy: "lower it, or set it to 0" });
    this.playFrom(played_ms);
  }

  stop(): void {
    this.playOn.stop();
    if (!this.run && !this.playing.get()) return;
    this.mixer.endAll();
    this.finish();
  }

  setOffset(ms: number): void {
    this.offset.set({ ...this.offset.get(), ms: this.place({ played_ms: ms }).played_ms });
  }

  /** Goes on from the events that wait. */
  release(): void {
    if (this.waitsFor.get()) this.begin(this.playedMs, true);
  }

  /** Plays an effect or a timeline by itself, and leaves the cursor where it is. */
  audition(name: string): void {
    this.stop();
    this.auditioned.set(name);
    this.mixer.endAll();
    if (this.bake()) this.begin(0);
    else this.finish();
  }

  /**
   * Keeps the character's clock running while stopped, so that what its performer is told shows.
   * Returns what lets go, after which the stage shows the cursor's frame again.
   */
  keepLive(): () => void {
    let isHeld = true;
    this.liveHolds++;
    this.ticker.start();
    return () => {
      if (!isHeld) return;
      isHeld = false;
      if (--this.liveHolds === 0 && !this.run) this.show("playback.seek", this.playedMs);
    };
  }

  /** All that is heard, for a recording of the stage. */
  sound(): MediaStream {
    return this.studio.sounds.output.stream();
  }

  /** False if nothing had changed, or if the score cannot be played as it is, as in the middle of a drag. */
  private bake(): boolean {
    const { core } = this.studio;
    const audition = this.auditioned.get();
    try {
      const baked = core.call<Baked | null>("playback.refresh", { audition });
      if (!baked) return false;
      this.baked = baked;
    } catch (error) {
      if (error instanceof Fault) return false;
      throw error;
    }
    if (audition === null) this.durationMs.set(millisecondsOf(this.baked.duration_ms));
    this.studio.sounds.prepare();
    this.hasTouch.set(core.call<boolean>("touch.is_present"));
    if (audition !== null) core.call("playback.seek", { played_ms: 0 });
    return true;
  }

  private place(time: { played_ms: number } | { written_ms: number }): Place {
    return this.studio.core.call<Place>("playback.place", time);
  }

  private start(): Place {
    const { ms, includesRepeats } = this.offset.get();
    return this.place(includesRepeats ? { played_ms: ms } : { written_ms: ms });
  }

  private rewind(): void {
    this.stop();
    this.setOffset(0);
    this.bake();
    this.jump(0);
  }

  private jump(playedMs: number): void {
    if (this.playing.get()) this.playFrom(playedMs);
    else this.show("playback.seek", playedMs);
  }

  private playFrom(playedMs: number): void {
    this.mixer.endAll();
    this.studio.core.call("playback.set_playing", { playing: true });
    this.playing.set(true);
    this.show("playback.seek", playedMs);
    this.begin(playedMs);
  }

  private resume(): void {
    if (this.playing.get() && !this.waitsFor.get()) this.playFrom(this.playedMs);
    else this.playOn.stop();
  }

  private begin(fromMs: number, isReleased = false): void {
    const { core, notices, sounds } = this.studio;
    this.halt();
    this.waitsFor.set(null);
    const course = {
      fromMs,
      isReleased,
      durationMs: () => millisecondsOf(this.baked.duration_ms),
      loopsFromMs: () => (this.loops.get() && this.playing.get() ? this.start().played_ms : null),
    };
    const run = (startsInMs?: number): void => {
      this.run = new Run(core, sounds.output, this.mixer, { ...course, startsInMs });
      this.ticker.start();
    };
    if (this.playing.get()) this.playOn.start(course, run);
    else run();
    void sounds.output.wake().then((isAwake) => {
      if (isAwake) return;
      this.stop();
      notices.fail(
        new Fault({ cause: "the browser did not start its sound", remedy: "check the sound output" }),
      );
    });
  }

  private halt(): void {
    this.run?.end();
    this.run = undefined;
    this.rumble.stop();
  }

  /** What is sounding rings on. */
  private finish(): void {
    this.halt();
    this.playOn.finish();
    this.studio.core.call("playback.set_playing", { playing: false });
    this.waitsFor.set(null);
    this.auditioned.set(null);
    this.cursor.set({ ...this.cursor.get(), repeat: null });
    this.playing.set(false);
    this.refresh();
  }

  /** Whether there is more to come. */
  private tick(elapsedMs: number): boolean {
    if (this.run) {
      const { playedMs, isOver, waitsFor } = this.run.progress();
      this.rumble.follow(playedMs);
      this.show("playback.advance", playedMs);
      if (isOver && waitsFor && this.playing.get()) this.wait(waitsFor);
      else if (isOver) this.finish();
    } else if (this.liveHolds > 0) {
      this.studio.core.call("playback.linger", { by_ms: elapsedMs });
      this.frame.set(this.frame.get() + 1);
    }
    return this.run !== undefined || this.liveHolds > 0;
  }

  private wait(names: string[]): void {
    this.halt();
    this.playOn.stop();
    this.waitsFor.set(names);
  }

  private show(command: "playback.seek" | "playback.advance", playedMs: number): void {
    const { played_ms, written_ms, repeat } = this.studio.core.call<Place>(command, { played_ms: playedMs });
    if (this.auditioned.get() === null) {
      this.playedMs = played_ms;
      this.cursor.set({ written_ms, repeat: this.playing.get() ? repeat : null });
    }
    this.frame.set(this.frame.get() + 1);
  }
}
