import { type Diagnostic, diagnostic, diagnosticOf } from "../core/diagnostic";
import { Store } from "../ui/store";

export interface Notice {
  id: number;
  title: string;
  items: Diagnostic[];
}

const mostShown = 3;

/** Messages in the corner of the page. */
export class Notices {
  readonly shown = new Store<Notice[]>([]);
  private lastId = 0;

  /** One notice for all of them, or none if there are none. */
  tell(items: Diagnostic[], title = ""): void {
    if (items.length === 0) return;
    const text = JSON.stringify(items);
    const others = this.shown.get().filter((notice) => JSON.stringify(notice.items) !== text);
    this.shown.set([...others, { id: ++this.lastId, title, items }].slice(-mostShown));
  }

  say(cause: string): void {
    this.tell([diagnostic({ severity: "note", cause })]);
  }

  fail(error: unknown, title = ""): void {
    this.tell([diagnosticOf(error)], title);
  }

  /** Tells of whatever `action` throws. */
  async attempt(action: () => unknown, title = ""): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.fail(error, title);
    }
  }

  dismiss(id: number): void {
    this.shown.set(this.shown.get().filter((notice) => notice.id !== id));
  }
}
