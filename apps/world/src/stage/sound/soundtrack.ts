import { millisecondsOf } from "studio/core/time";
import { Bus } from "studio/sound/bus";
import type { Cue, Performer } from "../scene/performer";
import { type Ears, Source } from "./ears";

/** A hidden tab's timers run once a second. */
const aheadMs = 1500;
const stretchMs = 400;
const mostSounding = 32;

/** One performer's sounds, from where it stands. It joins in wherever they have got to. */
export class Soundtrack {
  readonly revision: number;
  private readonly source: Source;
  private readonly buses = new Map<Bus, number>(); // With the audio time of each one's end.
  private cuedToMs?: number;
  private isClosed = false;

  constructor(
    private readonly ears: Ears,
    private readonly performer: Performer,
    reachM: number,
  ) {
    this.revision = ears.revision;
    this.source = new Source(ears.output, reachM);
  }

  /** Schedules what is to come. */
  feed(nowMs: number): void {
    this.source.place(this.performer.eyes);
    for (const [bus, endS] of this.buses) {
      if (endS > this.ears.audioTimeOf(nowMs - stretchMs)) continue;
      bus.input.disconnect();
      this.buses.delete(bus);
    }
    if (this.cuedToMs !== undefined && this.cuedToMs > nowMs + aheadMs) return;
    const fromMs = Math.max(this.cuedToMs ?? nowMs, nowMs - aheadMs);
    const toMs = nowMs + aheadMs + stretchMs;
    for (const cue of this.performer.cues(fromMs, toMs, this.cuedToMs === undefined)) void this.play(cue);
    this.cuedToMs = toMs;
  }

  close(): void {
    this.isClosed = true;
    for (const bus of this.buses.keys()) bus.end();
    setTimeout(() => this.source.close(), stretchMs);
  }

  private async play({ path, start_ms, stop_ms, volume }: Cue): Promise<void> {
    const { ears, performer, source } = this;
    const buffer = await performer.act?.sound(path);
    if (!buffer || this.isClosed || this.buses.size >= mostSounding) return;
    const originS = ears.audioTimeOf(start_ms);
    const endS = Math.min(
      originS + buffer.duration / performer.rate,
      ears.audioTimeOf(millisecondsOf(stop_ms)),
    );
    // A start that the audio thread has already passed would play late, and not from further in.
    const fromS = Math.max(originS, source.context.currentTime + 0.05);
    if (fromS >= endS) return;
    const bus = new Bus(source, Math.min(volume, 1), fromS > originS ? fromS : 0);
    bus.play(buffer, originS, { fromS, rate: performer.rate });
    bus.end(endS);
    this.buses.set(bus, endS);
  }
}
