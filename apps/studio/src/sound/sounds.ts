import type { Studio } from "../app/studio";
import { type Diagnostic, diagnosticOf, Fault } from "../core/diagnostic";
import { nameOf } from "../files/paths";
import { Store } from "../ui/store";
import { decode } from "./decode";
import { writeInLane } from "./laneText";
import type { Area, Medium } from "./medium";
import { Output } from "./output";
import { Recording } from "./recording";
import { Song } from "./song";
import { Sounding } from "./sounding";

export type { Area };

interface Held {
  promise: Promise<Recording | Song>;
  medium?: Medium;
  fault?: Diagnostic;
  /** Its fault has had a notice. */
  isTold?: boolean;
}

/** The folder's sounds and media files. */
export class Sounds {
  /** What a sound cue may name. */
  readonly names = new Store<string[]>([]);
  /** The paths of the audio, video and MIDI files. */
  readonly media = new Store<string[]>([]);
  /** It rises when a lane has something new to draw. */
  readonly loaded = new Store(0);
  readonly output = new Output();
  private readonly held = new Map<string, Held>();
  private auditioned?: Sounding;

  constructor(private readonly studio: Studio) {
    studio.files.paths.subscribe(() => this.list());
    studio.editor.opened.subscribe(() => this.forget(() => true));
    this.list();
  }

  /** Each file is read once, until another score is opened. */
  load(path: string): Promise<Recording | Song> {
    return this.hold(path).promise;
  }

  /** Reads the files of the clip's sound cues, so that each starts on time. */
  prepare(): void {
    for (const path of this.studio.core.call<string[]>("media.cued_paths")) this.hold(path);
  }

  /** Null if the file is bad, which is told once. A missing one is left to its lane. */
  toHear(path: string): Promise<Medium | null> {
    const held = this.hold(path);
    return held.promise.catch(() => {
      if (held.fault && !held.isTold && this.media.get().includes(path))
        this.studio.notices.tell([{ ...held.fault, severity: "warning" }], "A sound is silent");
      held.isTold = true;
      return null;
    });
  }

  /** The file's duration, as far as that is known yet. */
  longestMs(path: string): number {
    return this.held.get(path)?.medium?.durationMs ?? Number.POSITIVE_INFINITY;
  }

  /** Adds a track for the file at `path` to the shown timeline, as one step. */
  async addTrack(path: string, timeMs = 0): Promise<void> {
    const { editor, files } = this.studio;
    const { durationMs } = await this.load(path);
    const record = {
      name: nameOf(path),
      type: "media",
      path: files.relative(path),
      time_ms: timeMs,
      duration_ms: durationMs,
    };
    editor.apply("add media", { type: "add_track", record });
  }

  /** Plays a named sound by itself. */
  async audition(name: string): Promise<void> {
    const path = this.studio.core.call<string | null>("media.path_of_sound", { name });
    if (path === null) throw new Fault({ cause: `the folder has no sound named "${name}"` });
    const [medium] = await Promise.all([this.load(path), this.output.wake()]);
    const startS = this.output.context.currentTime + 0.03;
    this.auditioned?.bus.end();
    this.auditioned = new Sounding(this.output, Promise.resolve(medium), startS, startS, 1);
  }

  /**
   * Draws the waveform or the notes of a media track's `path`, from and to these times in the file, or why it cannot.
   * They are drawn in the context's fill style.
   */
  drawLane(context: CanvasRenderingContext2D, path: string, area: Area, fromMs: number, toMs: number): void {
    if (area.width < 1 || toMs <= fromMs) return;
    const { medium, fault } = this.hold(this.studio.files.resolve(path));
    if (medium) medium.draw(context, area, fromMs, toMs);
    else if (fault) writeInLane(context, area, `${path}: ${fault.cause}`, "--error");
    else writeInLane(context, area, "Reading…", "--muted");
  }

  private list(): void {
    const { core, files } = this.studio;
    const listed = core.call<{ names: string[]; media: string[] }>("media.list", {
      paths: files.paths.get(),
    });
    this.forget((held) => held.fault !== undefined);
    this.names.set(listed.names);
    this.media.set(listed.media);
  }

  private forget(isStale: (held: Held) => boolean): void {
    for (const [path, held] of this.held) {
      if (!isStale(held)) continue;
      this.held.delete(path);
      this.studio.core.call("media.forget_peaks", { path });
    }
    this.prepare();
    this.redraw();
  }

  private hold(path: string): Held {
    const known = this.held.get(path);
    if (known) return known;
    const held: Held = { promise: this.read(path, () => this.held.get(path) === held) };
    this.held.set(path, held);
    held.promise
      .then(
        (medium) => Object.assign(held, { medium }),
        (error: unknown) => Object.assign(held, { fault: { ...diagnosticOf(error), file: path } }),
      )
      .then(() => this.redraw());
    return held;
  }

  private async read(path: string, isWanted: () => boolean): Promise<Recording | Song> {
    const { core, files, notices } = this.studio;
    const bytes = await files.read(path);
    if (core.call<boolean>("media.is_song", {}, bytes.subarray(0, 512))) {
      const song = new Song(core, path, bytes);
      notices.tell(song.warnings);
      return song;
    }
    const recording = new Recording(core, path, await decode(this.studio, path, bytes));
    if (isWanted()) void notices.attempt(() => recording.measure(isWanted, () => this.redraw()));
    return recording;
  }

  private redraw(): void {
    this.loaded.set(this.loaded.get() + 1);
  }
}
