import type { Draft, Drafts } from "./drafts";

/**
 * A closing tab is given too little time to be relied on, so each edit is kept at once. That holds up the page, so a
 * document too large for local storage, or one that a held key is changing, waits for the user to pause.
 */
const mostBytesAtOnce = 4_500_000;
const pauseMs = 1000;
const longestWaitMs = 20_000;

/** Keeps the draft of one open document up to date. */
export class DraftKeeper {
  private claim: ReturnType<Drafts["claim"]>;
  private hasDraft = false;
  /** The time of the oldest edit that is not in the draft. */
  private behindSinceMs: number | null = null;
  private size = 0;
  private isKeyHeld = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `snapshot` gives null if nothing is unsaved, and undefined if the document is in the middle of a change. */
  constructor(
    private readonly drafts: Drafts,
    private readonly snapshot: () => Omit<Draft, "id" | "timeMs"> | null | undefined,
  ) {
    this.claim = drafts.claim();
    for (const type of ["pointermove", "wheel", "keydown"])
      window.addEventListener(type, () => this.awaitPause(), { capture: true, passive: true });
    const noteKey = ({ repeat }: KeyboardEvent): void => {
      this.isKeyHeld = repeat;
      if (!repeat && this.size < mostBytesAtOnce) void this.flush();
    };
    window.addEventListener("keydown", noteKey, true);
    window.addEventListener("keyup", noteKey, true);
  }

  get id(): string {
    return this.claim.id;
  }

  /** Whether all that has been flushed is known to be kept. */
  get isSafe(): boolean {
    return this.drafts.isSafe(this.id);
  }

  changed(): void {
    this.behindSinceMs ??= performance.now();
    if (this.size < mostBytesAtOnce && !this.isKeyHeld) queueMicrotask(() => void this.flush());
    else this.awaitPause();
  }

  /** The snapshot is taken before this returns. */
  async flush(): Promise<void> {
    if (this.behindSinceMs === null) return;
    let draft: ReturnType<typeof this.snapshot>;
    try {
      draft = this.snapshot();
    } catch (error) {
      this.behindSinceMs = null;
      this.hasDraft = true;
      return this.drafts.fail(this.id, error);
    }
    if (draft === undefined) return;
    this.behindSinceMs = null;
    if (!draft) return this.discard();
    this.hasDraft = true;
    this.size = draft.text.length;
    await this.drafts.keep({ ...draft, id: this.id, timeMs: Date.now() });
  }

  /** Flushes, even if nothing has changed. */
  renew(): Promise<void> {
    this.behindSinceMs ??= performance.now();
    return this.flush();
  }

  async discard(): Promise<void> {
    this.behindSinceMs = null;
    if (!this.hasDraft) return;
    this.hasDraft = false;
    await this.drafts.remove(this.id);
  }

  /** Leaves the draft for whoever opens its file next, and starts afresh with a document of about `size` bytes. */
  async leave(size: number): Promise<void> {
    const flushed = this.flush();
    const left = this.claim;
    this.claim = this.drafts.claim();
    this.hasDraft = false;
    this.size = size;
    await flushed;
    await left.release();
  }

  private awaitPause(): void {
    if (this.behindSinceMs === null) return;
    clearTimeout(this.timer);
    const leftMs = this.behindSinceMs + longestWaitMs - performance.now();
    this.timer = setTimeout(() => void this.flush(), Math.min(pauseMs, leftMs));
  }
}
