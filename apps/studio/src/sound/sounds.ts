import type { Studio } from "../app/studio";
import { Store } from "../ui/store";

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The folder's sounds and media files. */
export class Sounds {
  /** What a sound cue may name. */
  readonly names = new Store<string[]>([]);
  /** The paths of the audio, video and MIDI files. */
  readonly media = new Store<string[]>([]);
  /** It rises when a lane has something new to draw. */
  readonly loaded = new Store(0);

  constructor(private readonly studio: Studio) {}

  /** Adds a track for the file at `path` to the shown timeline, as one step. */
  async addTrack(path: string, timeMs = 0): Promise<void> {
    const record = { name: path, type: "media", path: this.studio.files.relative(path), time_ms: timeMs };
    this.studio.editor.apply("add media", { type: "add_track", record });
  }

  /** Plays a named sound by itself. */
  async audition(_name: string): Promise<void> {}

  /** Draws the waveform or the notes of a media track's `path`, from and to these times in the file, or why it cannot. */
  drawLane(
    _context: CanvasRenderingContext2D,
    _path: string,
    _area: Area,
    _fromMs: number,
    _toMs: number,
  ): void {}
}
