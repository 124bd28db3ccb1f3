import type { Studio } from "../app/studio";
import { Fault } from "../core/diagnostic";
import { download } from "../files/bytes";
import { Store } from "../ui/store";
import { copyInto, resize, type Size } from "./picture";
import type { Stage } from "./stage";

const leastVideoSize: Size = { width: 640, height: 360 };
const largerVideoSizes: Size[] = [
  { width: 1280, height: 720 },
  { width: 960, height: 540 },
];
const slowestFrameMs = 50;
/** The last picture is held this long, since an encoder drops what it has in hand when it is stopped. */
const tail = { frames: 6, frameMs: 50 };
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
  /** What the stage must draw at, while it is being recorded. */
  size: Size | null = null;

  constructor(
    private readonly studio: Studio,
    private readonly stage: Stage,
  ) {}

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
      this.size = null;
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
    const { sounds, transport } = this.studio;
    transport.stop();
    transport.seek(0);
    await sounds.output.wake();
    this.size = largerVideoSizes.find((size) => this.keepsUpAt(size)) ?? leastVideoSize;
    const film = blankCanvas(this.size);
    const stopCopying = stage.drawn.subscribe(() => {
      const showing = stage.showing.get();
      if (showing.state === "ready") copyInto(film, showing.picture.canvas);
    });
    const stream = new MediaStream([...film.captureStream(60).getTracks(), ...transport.sound().getTracks()]);
    try {
      const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond });
      const parts: Blob[] = [];
      recorder.ondataavailable = ({ data }) => parts.push(data);
      const stopped = new Promise((resolve, reject) => {
        recorder.onstop = resolve;
        recorder.onerror = () => reject(new Fault({ cause: "the browser's video encoder failed" }));
      });
      recorder.start();
      stage.draw();
      await Promise.race([this.playOnce(), stopped]);
      for (let frame = 0; frame < tail.frames; frame++) {
        stage.draw();
        await new Promise((resolve) => setTimeout(resolve, tail.frameMs));
      }
      recorder.stop();
      await stopped;
      return new Blob(parts, { type: mimeType });
    } finally {
      stopCopying();
      for (const track of stream.getTracks()) track.stop();
    }
  }

  /** Reading a pixel back waits for the drawing. The first one at a new size is slower than the rest. */
  private keepsUpAt(size: Size): boolean {
    const drawingMs = (): number => {
      const start = performance.now();
      const shown = this.stage.draw(size);
      const pixel = blankCanvas({ width: 1, height: 1 });
      if (shown) copyInto(pixel, shown);
      pixel.getContext("2d")?.getImageData(0, 0, 1, 1);
      return performance.now() - start;
    };
    return drawingMs() < slowestFrameMs || drawingMs() < slowestFrameMs;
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
