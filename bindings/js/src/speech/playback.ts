import type { Run } from "../worklet/messages.js";

/** When each part of the pushed speech is played, as the audio thread has reported it. */
export class Playback {
  /** Where the next chunk will lie. */
  pushed = 0;
  private runs: Run[] = [];
  /** What lies before this has been played or dropped. */
  private floor = 0;

  note(run: Run): void {
    // It was reported before the audio thread learnt of an interruption.
    if (run.fromPosition < this.floor) return;
    if (this.runs.at(-1)?.fromPosition === run.fromPosition) this.runs.pop();
    this.runs.push(run);
  }

  positionAt(seconds: number): number {
    const run = this.runs.filter(({ startSeconds }) => startSeconds <= seconds).at(-1);
    if (!run) return this.floor;
    const reached =
      seconds >= run.endSeconds ? run.toPosition : run.fromPosition + seconds - run.startSeconds;
    return Math.max(this.floor, Math.min(reached, run.toPosition, this.pushed));
  }

  /** How far a time is from the nearest speech. */
  silenceAt(seconds: number): number {
    const distances = this.runs.map((run) =>
      Math.max(run.startSeconds - seconds, seconds - run.endSeconds, 0),
    );
    return Math.min(...distances);
  }

  /** Nothing that has been pushed is played after this time. */
  cutOff(seconds: number): void {
    this.runs = this.runs
      .filter(({ startSeconds }) => startSeconds < seconds)
      .map((run) => ({ ...run, endSeconds: Math.min(run.endSeconds, seconds), toPosition: this.pushed }));
    this.floor = this.pushed;
  }

  /** No time before this will be asked about. */
  forgetBefore(seconds: number): void {
    while ((this.runs[1]?.startSeconds ?? seconds) < seconds) this.runs.shift();
  }
}
