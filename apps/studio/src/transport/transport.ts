import type { Studio } from "../app/studio";
import { Store } from "../ui/store";

export interface Cursor {
  /** Its place on the timeline. */
  written_ms: number;
  /** The index of the innermost repeat that it is playing. */
  repeat: number | null;
}

export interface Device {
  name: string;
  /** The name of each actuator index, or null where that is unavailable. */
  actuators: (string | null)[];
}

/** Plays the shown timeline, by the audio clock. */
export class Transport {
  readonly playing = new Store(false);
  readonly cursor = new Store<Cursor>({ written_ms: 0, repeat: null });
  /** The place on the timeline where the start offset leads. What lies before it is shaded. */
  readonly startsAtMs = new Store(0);
  readonly device = new Store<Device>({ name: "lra", actuators: ["LRA", null] });
  /** It rises whenever the core's playback has a new frame to show. */
  readonly frame = new Store(0);

  constructor(private readonly studio: Studio) {
    studio.editor.outline.subscribe(() => this.seek(this.cursor.get().written_ms));
  }

  seek(writtenMs: number): void {
    this.studio.core.call("playback.seek", { written_ms: writtenMs });
    this.cursor.set({ written_ms: writtenMs, repeat: null });
    this.frame.set(this.frame.get() + 1);
  }

  /** Seeks, and sounds a moment of what is there. */
  scrub(writtenMs: number): void {
    this.seek(writtenMs);
  }

  play(): void {}

  stop(): void {}

  audition(_effect: string): void {}

  /** All that is heard, for a recording of the stage. */
  sound(): MediaStream {
    return new MediaStream();
  }
}
