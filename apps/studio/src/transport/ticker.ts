/** A hidden page gets no frames, but playing must still reach its end. */
const longestGapMs = 250;

/** Calls `tick` at each frame, until that gives false. */
export class Ticker {
  private isRunning = false;

  constructor(private readonly tick: (elapsedMs: number) => boolean) {}

  start(): void {
    if (this.isRunning) return;
    this.isRunning = true;
    this.request(performance.now());
  }

  private request(sinceMs: number): void {
    const due = (): void => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      const nowMs = performance.now();
      let goesOn = false;
      try {
        goesOn = this.tick(nowMs - sinceMs);
      } finally {
        this.isRunning = goesOn;
      }
      if (goesOn) this.request(nowMs);
    };
    const frame = requestAnimationFrame(due);
    const timer = setTimeout(due, longestGapMs);
  }
}
