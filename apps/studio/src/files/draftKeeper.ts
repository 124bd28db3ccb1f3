import type { Draft, Drafts } from "./drafts";

/** A document that takes less than this to write out is kept at every edit, and a larger one at each pause. */
const quickMs = 6;
const pauseMs = 700;

/** Keeps the draft of one open document up to date. */
export class DraftKeeper {
  private claim: ReturnType<Drafts["claim"]>;
  private hasDraft = false;
  private isBehind = false;
  private costMs = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `snapshot` gives null if nothing is unsaved, and undefined if the document is in the middle of a change. */
  constructor(
    private readonly drafts: Drafts,
    private readonly snapshot: () => Omit<Draft, "id" | "timeMs"> | null | undefined,
  ) {
    this.claim = drafts.claim();
  }

  get id(): string {
    return this.claim.id;
  }

  changed(): void {
    this.isBehind = true;
    clearTimeout(this.timer);
    if (this.costMs < quickMs) queueMicrotask(() => void this.flush());
    else this.timer = setTimeout(() => void this.flush(), pauseMs);
  }

  /** The snapshot is taken before this returns. */
  async flush(): Promise<void> {
    if (!this.isBehind) return;
    const start = performance.now();
    const draft = this.snapshot();
    if (draft === undefined) return;
    this.isBehind = false;
    if (!draft) return this.discard();
    this.hasDraft = true;
    const kept = this.drafts.keep({ ...draft, id: this.id, timeMs: Date.now() });
    this.costMs = performance.now() - start;
    await kept;
  }

  async discard(): Promise<void> {
    this.isBehind = false;
    if (!this.hasDraft) return;
    this.hasDraft = false;
    await this.drafts.remove(this.id);
  }

  /** Leaves the draft for whoever opens its file next, and starts afresh. */
  async leave(): Promise<void> {
    const flushed = this.flush();
    const left = this.claim;
    this.claim = this.drafts.claim();
    this.hasDraft = false;
    this.costMs = 0;
    await flushed;
    await left.release();
  }
}
