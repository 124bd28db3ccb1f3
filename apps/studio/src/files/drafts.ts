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
  /** What it was made from, such as an avatar, if it has no file of its own yet. */
  origin?: string;
  timeMs: number;
  text: string;
}

/** Outranks the older copies of a draft until they have all been removed. */
type Removal = Pick<Draft, "id" | "timeMs">;
type Entry = Draft | Removal;

const isDraft = (entry: Entry): entry is Draft => "text" in entry;

function parseEntry(text: string | null | undefined): Entry | null {
  try {
    const entry: Entry = JSON.parse(text ?? "");
    return typeof entry.id === "string" && typeof entry.timeMs === "number" ? entry : null;
  } catch {
    return null;
  }
}

/** A server that has been suspended must not hold up the browser's own copies for ever. */
const patienceMs = 30_000;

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
  /** Why some draft could be kept nowhere. */
  readonly fault = new Store<unknown>(null);
  private readonly table: Table<Draft>;
  private readonly prefix: string;
  private readonly waiting = new Map<string, Entry>();
  private readonly atRisk = new Set<Draft>();
  /** By id: why a draft could not be made, and why one could not be stored. */
  private readonly unmade = new Map<string, unknown>();
  private readonly unstored = new Map<string, unknown>();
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

  /** Whether the last draft under this id is known to be kept. */
  isSafe(id: string): boolean {
    return (
      !this.unmade.has(id) && !this.unstored.has(id) && ![...this.atRisk].some((draft) => draft.id === id)
    );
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
    if (!this.keepLocally(draft)) this.atRisk.add(draft);
    return this.enqueue(draft).finally(() => this.atRisk.delete(draft));
  }

  /** For a document whose draft could not be made. The fault stands until the next is kept or removed. */
  fail(id: string, error: unknown): void {
    this.unmade.set(id, error);
    this.showFault();
  }

  remove(id: string): Promise<void> {
    const removal = { id, timeMs: Date.now() };
    this.keepLocally(removal);
    return this.enqueue(removal);
  }

  /** Those that no tab has open, newest first. */
  async unclaimed(): Promise<Draft[]> {
    await this.storing;
    const stored = [...(await this.table.values()), ...(await this.onServer().catch(() => []))];
    const locks = await navigator.locks?.query().catch(() => undefined);
    const claimed = new Set(locks?.held?.map(({ name }) => name));
    const newest = [...this.local(), ...stored]
      .filter((entry) => entry !== null)
      .sort((a, b) => b.timeMs - a.timeMs)
      .filter(({ id }, index, all) => all.findIndex((entry) => entry.id === id) === index)
      .filter(({ id }) => !claimed.has(this.lockName(id)));
    for (const entry of newest) if (!isDraft(entry)) void this.enqueue(entry);
    return newest.filter(isDraft);
  }

  /** The page's path has the token in it. So a tab whose server has died, and which cannot save, claims nothing. */
  private lockName(id: string): string {
    return `troupe.draft:${new URL(".", location.href).pathname}:${id}`;
  }

  private keepLocally(entry: Entry): boolean {
    const isKept = locally((storage) => {
      storage.setItem(this.prefix + entry.id, JSON.stringify(entry));
      return true;
    });
    return isKept ?? false;
  }

  private local(): (Entry | null)[] {
    const keys =
      locally((storage) => Object.keys(storage).filter((key) => key.startsWith(this.prefix))) ?? [];
    return keys.map((key) => parseEntry(localStorage.getItem(key)));
  }

  private async onServer(): Promise<(Entry | null)[]> {
    const { server } = this;
    if (!server || server.isGone.get()) return [];
    const read = async (id: string) => parseEntry(await (await server.ask(`drafts/${id}`))?.text());
    return Promise.all((await server.list("drafts/")).paths.map(read));
  }

  private enqueue(entry: Entry): Promise<void> {
    this.unmade.delete(entry.id);
    this.waiting.set(entry.id, entry);
    this.storing = this.storing.then(() => this.store(entry.id));
    return this.storing;
  }

  private async store(id: string): Promise<void> {
    const entry = this.waiting.get(id);
    if (!entry) return;
    this.waiting.delete(id);
    const [inBrowser, onServer] = await Promise.allSettled([
      isDraft(entry) ? this.table.put(id, entry) : this.table.delete(id),
      this.send(entry),
    ]);
    const isOnServer = onServer.status === "fulfilled" && onServer.value;
    const isOnlyHere = isDraft(entry) && this.atRisk.has(entry) && !isOnServer;
    if (isOnlyHere && inBrowser.status === "rejected") this.unstored.set(id, inBrowser.reason);
    else this.unstored.delete(id);
    this.showFault();
    const isDone = inBrowser.status === "fulfilled" && (isDraft(entry) || isOnServer || !this.server);
    if (isDone && !this.waiting.has(id)) locally((storage) => storage.removeItem(this.prefix + id));
  }

  private showFault(): void {
    this.fault.set([...this.unmade.values(), ...this.unstored.values()][0] ?? null);
  }

  /** False if there is no server to tell. */
  private async send(entry: Entry): Promise<boolean> {
    if (!this.server || this.server.isGone.get()) return false;
    const request = isDraft(entry) ? { method: "PUT", body: JSON.stringify(entry) } : { method: "DELETE" };
    await this.server.ask(`drafts/${entry.id}`, { ...request, signal: AbortSignal.timeout(patienceMs) });
    return true;
  }
}
