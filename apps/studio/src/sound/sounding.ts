import { Bus } from "./bus";
import type { Medium } from "./medium";
import type { Output } from "./output";

/** How long the page may stall, or take to read a piece of a file, unheard. */
const aheadS = 3;
const feedEveryMs = 200;

/** One playing of a file, which schedules itself a little at a time. It joins in late if the file is. */
export class Sounding {
  readonly bus: Bus;
  /** It resolves once nothing more will be heard. */
  readonly over: Promise<void>;

  /** The file's start falls at `originS`, and it is heard from `fromS`. */
  constructor(output: Output, file: Promise<Medium | null>, originS: number, fromS: number, volume: number) {
    this.bus = new Bus(output, volume, fromS > originS ? fromS : 0);
    this.over = file
      .then((medium) => (medium ? this.feed(medium, originS, fromS) : undefined))
      .finally(() => this.bus.input.disconnect());
  }

  private async feed(medium: Medium, originS: number, fromS: number): Promise<void> {
    const { bus } = this;
    const msAt = (timeS: number): number => 1000 * (timeS - originS);
    const lastMs = (): number => Math.min(medium.durationMs, msAt(bus.endsAtS));
    const firstMs = Math.max(0, msAt(Math.max(fromS, bus.context.currentTime)));
    let nextMs = firstMs;
    while (msAt(bus.context.currentTime) < lastMs() + feedEveryMs) {
      while (nextMs < Math.min(lastMs(), msAt(bus.context.currentTime + aheadS)))
        nextMs = medium.play(bus, originS, nextMs, nextMs === firstMs);
      await new Promise((due) => setTimeout(due, feedEveryMs));
    }
  }
}
