import { diagnosticOf, Fault } from "../core/diagnostic";
import type { Outcome } from "./messages";

export function outcomeOf<Value>(work: Promise<Value>): Promise<Outcome<Value>> {
  return work.then(
    (value) => ({ value }),
    (error: unknown) => ({ fault: diagnosticOf(error) }),
  );
}

/** The questions that another thread has yet to answer. */
export class Pending<Value> {
  private readonly waiting = new Map<number, (outcome: Outcome<Value>) => void>();
  private lastId = 0;

  get isEmpty(): boolean {
    return this.waiting.size === 0;
  }

  ask(send: (id: number) => void): Promise<Value> {
    return new Promise((resolve, reject) => {
      const id = ++this.lastId;
      this.waiting.set(id, (outcome) =>
        "fault" in outcome ? reject(new Fault(outcome.fault)) : resolve(outcome.value),
      );
      send(id);
    });
  }

  answer(id: number, outcome: Outcome<Value>): void {
    this.waiting.get(id)?.(outcome);
    this.waiting.delete(id);
  }

  answerAll(outcome: Outcome<Value>): void {
    for (const id of [...this.waiting.keys()]) this.answer(id, outcome);
  }
}
