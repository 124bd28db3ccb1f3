import type { Bus } from "./bus";

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A file that has been read: a recording or a song. Times in milliseconds are the file's own. */
export interface Medium {
  readonly durationMs: number;
  /**
   * Schedules a stretch from `fromMs`, and gives where that ends. The file's start falls at `originS`.
   * The first stretch also takes up what began before it.
   */
  play(bus: Bus, originS: number, fromMs: number, isFirst: boolean): number;
  /** In the context's fill style. */
  draw(context: CanvasRenderingContext2D, area: Area, fromMs: number, toMs: number): void;
}
