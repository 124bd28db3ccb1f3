import { Store } from "../ui/store";
import { randomId } from "./bytes";
import type { Version } from "./folder";
import type { Server } from "./server";
import { Table } from "./table";

/** A document with unsaved edits. */
export interface Draft {
  /** Only the tab that drew it writes under it, so no tab can replace another's draft. */
  id: string;
  /** Its kind's extension. */
  kind: string;
  /** What was opened, and where it will be saved. They differ for an import. */
  source: string;
  path: string;
  /** What the edits began from. */
  base: Version;
  timeMs: number;
  text: string;
}

function parseDraft(text: string | null | undefined): Draft | null {
  try {
    const draft: Draft = JSON.parse(text ?? "");
    return [draft.id, draft.source, draft.path, draft.text].every((part) => typeof part === "string")
      ? draft
      : null;
  } catch {
    return null;
  }
}

/** Gives undefined where the browser forbids local storage, or that is full. */
function locally<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/**
 * Keeps each draft in three places. Local storage is small, but takes it at once, even as the tab closes. IndexedDB
 * takes any size. The server's copy is found from another port or browser.
 */
export class Drafts {
  /** Why the last draft could be kept nowhere. */
  readonly fault = new Store<unknown>(null);
  private readonly table: Table<Draft>;
  private readonly prefix: string;
  /** What is yet to be stored. Null is a removal. */
  private readonly waiting = new Map<string, Draft | null>();
  private readonly atRisk = new Set<Draft>();
  private storing = Promise.resolve();

  constructor(
    scope: string,
    private readonly server: Server | null,
  ) {
    this.table = new Table(`troupe.drafts:${scope}`);
    this.prefix = `troupe.draft:${scope}:`;
  }

  /** Whether closing the tab now might lose a draft. */
  get isAtRisk(): boolean {
    return this.atRisk.size > 0 || this.fault.get() !== null;
  }

  /** A new id, which is this tab's until it closes or calls `release`. */
  claim(): { id: string; release(): Promise<void> } {
    const id = randomId();
    let letGo = (): void => {};
    const released = new Promise<void>((resolve) => {
      letGo = resolve;
    });
    const held = navigator.locks?.request(this.lockName(id), () => released).catch(() => {});
    return {
      id,
      release: async () => {
        letGo();
        await held;
      },
    };
  }

  keep(draft: Draft): Promise<void> {
    const isSafe = locally((storage) => {
      storage.setItem(this.prefix + draft.id, JSON.stringify(draft));
      return true;
    });
    if (!isSafe) this.atRisk.add(draft);
    return this.enqueue(draft.id, draft).finally(() => this.atRisk.delete(draft));
  }

  remove(id: string): Promise<void> {
    locally((storage) => storage.removeItem(this.prefix + id));
    return this.enqueue(id, null);
  }

  /** Those that no tab has open, newest first. */
  async unclaimed(): Promise<Draft[]> {
    await this.storing;
    const local = locally((storage) =>
      Object.keys(storage)
        .filter((key) => key.startsWith(this.prefix))
        .map((key) => parseDraft(storage.getItem(key))),
    );
    const copies = [
      ...(local ?? []),
      ...(await this.table.values()),
      ...(await this.onServer().catch(() => [])),
    ];
    const locks = await navigator.locks?.query().catch(() => undefined);
    const claimed = new Set(locks?.held?.map(({ name }) => name));
    return copies
      .filter((draft) => draft !== null)
      .sort((a, b) => b.timeMs - a.timeMs)
      .filter(
        ({ id }, index, all) =>
          !claimed.has(this.lockName(id)) && all.findIndex((draft) => draft.id === id) === index,
      );
  }

  /** The page's path has the token in it. So a tab whose server has died, and which cannot save, claims nothing. */
  private lockName(id: string): string {
    return `troupe.draft:${new URL(".", location.href).pathname}:${id}`;
  }

  private async onServer(): Promise<(Draft | null)[]> {
    const { server } = this;
    if (!server || server.isGone.get()) return [];
    const read = async (id: string) => parseDraft(await (await server.ask(`drafts/${id}`))?.text());
    return Promise.all((await server.list("drafts/")).map(read));
  }

  private enqueue(id: string, draft: Draft | null): Promise<void> {
    this.waiting.set(id, draft);
    this.storing = this.storing.then(() => this.store(id));
    return this.storing;
  }

  private async store(id: string): Promise<void> {
    const draft = this.waiting.get(id);
    if (draft === undefined) return;
    this.waiting.delete(id);
    const request = draft ? { method: "PUT", body: JSON.stringify(draft) } : { method: "DELETE" };
    const [inBrowser, onServer] = await Promise.allSettled([
      draft ? this.table.put(id, draft) : this.table.delete(id),
      this.server?.isGone.get() === false ? this.server.ask(`drafts/${id}`, request) : null,
    ]);
    const isOnServer = onServer.status === "fulfilled" && onServer.value !== null;
    this.fault.set(draft && inBrowser.status === "rejected" && !isOnServer ? inBrowser.reason : null);
    if (inBrowser.status === "fulfilled" && !this.waiting.has(id))
      locally((storage) => storage.removeItem(this.prefix + id));
  }
}
