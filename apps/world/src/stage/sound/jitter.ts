import { isSpoken, type Speech, speechS } from "../components";

const firstDelayS = 0.1;
const delayStepS = 0.04;
const longestDelayS = 0.4;
const slackS = 0.1;
const leastLeadS = 0.01;
/** Whoever sends faster than they speak loses the rest. */
const mostQueuedS = 0.8;

/** Gives each packet of a voice its time on the audio clock, evenly spaced however they arrive. */
export class JitterBuffer {
  private delayS = firstDelayS;
  private last = { index: Number.NaN, startS: Number.NEGATIVE_INFINITY };

  /** Undefined for one that is to be dropped. A backlog is made up in the pauses. */
  place({ index, mouth }: Speech, nowS: number): number | undefined {
    const nextS = this.last.startS + speechS;
    const follows = index === this.last.index + 1;
    this.last.index = index;
    if (nextS > nowS + (isSpoken(mouth) ? mostQueuedS : this.delayS + slackS)) return undefined;
    const hasRunDry = nextS < nowS + leastLeadS;
    if (hasRunDry && follows) this.delayS = Math.min(this.delayS + delayStepS, longestDelayS);
    // On a whole packet, and so on a whole sample.
    this.last.startS = hasRunDry ? Math.ceil((nowS + this.delayS) / speechS) * speechS : nextS;
    return this.last.startS;
  }
}
