/** The world's clock less ours lies within `doubt` of `offset`. In microseconds, as is all here. */
interface Reading {
  offset: number;
  doubt: number;
}

const mostReadings = 16;
/** Further back than this, the world's clock has been set, and to wait for it would stop ours too long. */
const longestHold = 1_000_000;

export const localTime = (): number => performance.now() * 1000;

/** World time, from the shortest of the recent round trips. */
export class Clock {
  private readings: Reading[] = [];
  private offset = Date.now() * 1000 - localTime();
  private latest = 0;

  /** The world said `worldTime` at some moment between two local times. */
  take(sentAt: number, worldTime: number, receivedAt: number): void {
    if (this.readings.length === 0) this.latest = 0;
    const reading = { offset: worldTime - (sentAt + receivedAt) / 2, doubt: (receivedAt - sentAt) / 2 };
    // One that cannot be true together with the newest is from before a drift, or before this machine slept.
    const agrees = ({ offset, doubt }: Reading): boolean =>
      Math.abs(offset - reading.offset) <= doubt + reading.doubt;
    this.readings = [...this.readings.filter(agrees), reading].slice(-mostReadings);
    this.offset = this.readings.reduce((best, each) => (each.doubt <= best.doubt ? each : best)).offset;
  }

  now(local = localTime()): number {
    const estimate = Math.round(local + this.offset);
    if (estimate > this.latest || estimate < this.latest - longestHold) this.latest = estimate;
    return this.latest;
  }
}
