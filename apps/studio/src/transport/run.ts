import type { Core } from "../core/core";
import type { Mixer } from "../sound/mixer";
import type { Output } from "../sound/output";

/** Time for the first sound to be made ready. */
const leadS = 0.04;
/** How far ahead sound is scheduled, and so how long the page may stall unheard. */
const aheadS = 0.25;
const scheduleEveryMs = 40;
/** The core's finest time. */
const instantMs = 0.001;
/** Motors may still be moving this long after the end. */
const coastMs = 200;
const shortestLoopMs = 10;

export interface Course {
  fromMs: number;
  /** The events that wait at `fromMs` have been released. */
  isReleased: boolean;
  /** How long it is until `fromMs` must be heard, if others keep time with it. */
  startsInMs?: number;
  durationMs(): number;
  /** Where it goes on from after the end, if it does. */
  loopsFromMs(): number | null;
}

/** From the start to the end, or to an event that waits. Position 0 falls at `originS` on the audio clock. */
interface Pass {
  originS: number;
  fromMs: number;
  /** Known once it has been scheduled. */
  toMs?: number;
  waitsFor?: string[];
}

export interface Progress {
  playedMs: number;
  isOver: boolean;
  waitsFor?: string[];
}

/** One stretch of playing, which lays the clip out on the audio clock a little ahead of what is heard. */
export class Run {
  private heard: Pass;
  private readonly coming: Pass[] = [];
  private heardS = 0;
  private scheduledMs: number;
  private isFresh = true;
  private readonly timer: number;

  constructor(
    private readonly core: Core,
    private readonly output: Output,
    private readonly mixer: Mixer,
    private readonly course: Course,
  ) {
    const { fromMs, startsInMs } = course;
    const startS =
      startsInMs === undefined ? output.context.currentTime + leadS : output.heardS() + startsInMs / 1000;
    this.heard = { originS: startS - fromMs / 1000, fromMs };
    this.scheduledMs = fromMs;
    this.schedule();
    this.timer = window.setInterval(() => this.schedule(), scheduleEveryMs);
  }

  /** The clip has changed. */
  revise(): void {
    this.isFresh = true;
  }

  /** Schedules no more. */
  end(): void {
    clearInterval(this.timer);
  }

  /** What is being heard now. */
  progress(): Progress {
    this.schedule();
    this.heardS = Math.max(this.heardS, this.output.heardS());
    for (let next = this.coming[0]; next && startOf(next) <= this.heardS; next = this.coming[0]) {
      this.heard = next;
      this.coming.shift();
    }
    const { originS, fromMs, toMs = Number.POSITIVE_INFINITY, waitsFor } = this.heard;
    const playedMs = Math.max(1000 * (this.heardS - originS), fromMs);
    return {
      playedMs: Math.min(playedMs, toMs),
      isOver: playedMs >= toMs && this.coming.length === 0,
      waitsFor,
    };
  }

  private schedule(): void {
    const horizonS = this.output.context.currentTime + aheadS;
    for (;;) {
      const pass = this.coming.at(-1) ?? this.heard;
      const horizonMs = 1000 * (horizonS - pass.originS);
      if (pass.toMs !== undefined || horizonMs < this.scheduledMs + scheduleEveryMs / 2) return;
      this.extend(pass, horizonMs);
    }
  }

  private extend(pass: Pass, horizonMs: number): void {
    const { core, mixer, course, scheduledMs: fromMs } = this;
    const { originS } = pass;
    const endMs = Math.max(course.durationMs(), fromMs);
    // What happens at the very end is part of the pass.
    const limitMs = horizonMs < endMs ? horizonMs : endMs + instantMs;
    const isReleased = course.isReleased && pass === this.heard && fromMs === course.fromMs;
    const wait = core.call<{ played_ms: number; names: string[] } | null>("playback.first_wait", {
      from_ms: isReleased ? fromMs + instantMs : fromMs,
      to_ms: limitMs,
    });
    const stretch = { originS, fromMs, toMs: wait?.played_ms ?? limitMs };
    if (this.isFresh) mixer.cueAfresh(stretch);
    else mixer.cue(stretch);
    mixer.cueTouch(stretch);
    this.isFresh = false;
    this.scheduledMs = stretch.toMs;
    if (!wait && horizonMs < endMs) return;

    pass.toMs = wait?.played_ms ?? endMs;
    pass.waitsFor = wait?.names;
    mixer.endMedia(originS + pass.toMs / 1000);
    if (!wait) this.goOnFrom(originS, endMs);
  }

  private goOnFrom(originS: number, endMs: number): void {
    const fromMs = this.course.loopsFromMs();
    if (fromMs === null || this.course.durationMs() - fromMs < shortestLoopMs) {
      this.mixer.cueTouch({ originS, fromMs: endMs, toMs: endMs + coastMs });
      return;
    }
    this.coming.push({ originS: originS + (endMs - fromMs) / 1000, fromMs });
    this.scheduledMs = fromMs;
    this.isFresh = true;
  }
}

function startOf({ originS, fromMs }: Pass): number {
  return originS + fromMs / 1000;
}
