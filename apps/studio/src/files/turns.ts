/** Runs actions one after another, whether or not the earlier ones fail. */
export class Turns {
  /** How many have been asked for. */
  count = 0;
  private last: Promise<unknown> = Promise.resolve();

  take<Value>(action: () => Promise<Value>): Promise<Value> {
    this.count++;
    const done = this.last.then(action);
    this.last = done.catch(() => {});
    return done;
  }
}
