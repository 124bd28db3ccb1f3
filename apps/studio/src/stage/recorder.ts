import type { Studio } from "../app/studio";
import { Fault } from "../core/diagnostic";
import { download } from "../files/bytes";
import { Store } from "../ui/store";
import { copyInto, resize, type Size } from "./picture";
import type { Stage } from "./stage";

const videoSize: Size = { width: 1280, height: 720 };
const stillSize: Size = { width: 1920, height: 1080 };
const videoBitsPerSecond = 6_000_000;

/** The first that the browser can write is used. */
const containers = [
  { mimeType: "video/mp4;codecs=avc1,mp4a.40.2", extension: "mp4" },
  { mimeType: "video/webm;codecs=vp8,opus", extension: "webm" },
  { mimeType: "video/mp4", extension: "mp4" },
];

function blankCanvas(size: Size): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  resize(canvas, size);
  return canvas;
}

/** Saves what the stage shows. */
export class Recorder {
  readonly recording = new Store(false);

  constructor(
    private readonly studio: Studio,
    private readonly stage: Stage,
  ) {}

  /** What the stage must draw at, if it is being recorded. */
  get size(): Size | null {
    return this.recording.get() ? videoSize : null;
  }

  /** Plays the timeline once from its start, and saves that. Stopping early saves what has played. */
  async record(): Promise<void> {
    const container = containers.find(({ mimeType }) => window.MediaRecorder?.isTypeSupported(mimeType));
    if (!container)
      throw new Fault({ cause: "this browser cannot record video", remedy: "use `troupe render` instead" });
    const { outline } = this.studio.editor;
    if (outline.get().timelines[outline.get().shown]?.length_ms === 0)
      throw new Fault({ cause: "the timeline is empty, so there is nothing to record" });

    const name = this.fileName(container.extension);
    this.stage.posing.active.set(false);
    this.recording.set(true);
    try {
      download(name, await this.film(container.mimeType));
    } finally {
      this.recording.set(false);
      this.stage.invalidate();
    }
  }

  finish(): void {
    this.studio.transport.stop();
  }

  async saveStill(): Promise<void> {
    const still = blankCanvas(stillSize);
    const shown = this.stage.draw(stillSize);
    if (shown) copyInto(still, shown);
    this.stage.draw();
    const png = await new Promise<Blob | null>((resolve) => still.toBlob(resolve));
    if (!shown || !png) throw new Fault({ cause: "the stage has no picture to save" });
    download(this.fileName("png"), png);
  }

  // It films a canvas of its own, which stays the same when the character, and so the stage's canvas, changes.
  private async film(mimeType: string): Promise<Blob> {
    const { stage } = this;
    const { transport } = this.studio;
    const film = blankCanvas(videoSize);
    const stopCopying = stage.drawn.subscribe(() => {
      const showing = stage.showing.get();
      if (showing.state === "ready") copyInto(film, showing.picture.canvas);
    });
    const pictures = film.captureStream(60);
    try {
      transport.stop();
      transport.seek(0);
      stage.draw();
      const stream = new MediaStream([...pictures.getTracks(), ...transport.sound().getAudioTracks()]);
      const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond });
      const parts: Blob[] = [];
      recorder.ondataavailable = ({ data }) => parts.push(data);
      const stopped = new Promise((resolve, reject) => {
        recorder.onstop = resolve;
        recorder.onerror = () => reject(new Fault({ cause: "the browser's video encoder failed" }));
      });
      recorder.start();
      await Promise.race([this.playOnce(), stopped]);
      recorder.stop();
      await stopped;
      return new Blob(parts, { type: mimeType });
    } finally {
      stopCopying();
      for (const track of pictures.getTracks()) track.stop();
    }
  }

  private async playOnce(): Promise<void> {
    const { transport } = this.studio;
    const loops = transport.loops.get();
    transport.loops.set(false);
    try {
      transport.play();
      await new Promise<void>((resolve) => {
        const stopWatching = transport.playing.subscribe(() => {
          stopWatching();
          resolve();
        });
      });
    } finally {
      transport.loops.set(loops);
    }
  }

  private fileName(extension: string): string {
    const { timelines, shown } = this.studio.editor.outline.get();
    return `${timelines[shown]?.name}.${extension}`;
  }
}
