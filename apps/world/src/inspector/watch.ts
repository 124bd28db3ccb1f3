import { diagnosticOf } from "studio/core/diagnostic";
import { Store } from "studio/ui/store";
import { type EntityReport, type Operator, type Overview, Refusal } from "./operator";

export interface Selection {
  kind: "entity" | "worker";
  id: string;
}

/** For each second. */
export interface Rates {
  updatesReceived: number;
  updatesSent: number;
  bytesSent: number;
}

const [leastPauseMs, mostPauseMs] = [250, 10_000];
const retryMs = 1000;
/** A survey holds up the world, so the longer one takes, the longer until the next. */
const pauseForEachMs = 4;
const rateSpanMs = 2000;

function ratesBetween(earlier: Overview, later: Overview): Rates {
  const rate = (total: keyof Overview["totals"]): number =>
    Math.max(0, (1000 * (later.totals[total] - earlier.totals[total])) / (later.time_ms - earlier.time_ms));
  return {
    updatesReceived: rate("updates_received"),
    updatesSent: rate("updates_sent"),
    bytesSent: rate("bytes_sent"),
  };
}

/** Keeps asking a world how it is, and about what is selected. */
export class Watch {
  readonly overview = new Store<Overview | null>(null);
  readonly rates = new Store<Rates | null>(null);
  /** Why the overview is stale, or "". */
  readonly trouble = new Store("");
  readonly selection = new Store<Selection | null>(null);
  /** Of the selected entity. Null until it comes. */
  readonly report = new Store<EntityReport | "gone" | null>(null);
  private rateStart?: Overview;
  private timer?: number;
  private isStopped = false;

  constructor(
    private readonly operator: Operator,
    private readonly onRefused: (cause: string) => void,
  ) {
    void this.poll();
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  select(selection: Selection | null): void {
    const before = this.selection.get();
    if (before?.kind === selection?.kind && before?.id === selection?.id) return;
    this.selection.set(selection);
    this.report.set(null);
    this.fetchReport().catch((error: unknown) => this.fail(error));
  }

  private async poll(): Promise<void> {
    const start = performance.now();
    let pauseMs = retryMs;
    try {
      if (!document.hidden || !this.overview.get()) {
        this.take(await this.operator.overview());
        pauseMs = Math.min(Math.max(pauseForEachMs * (performance.now() - start), leastPauseMs), mostPauseMs);
        await this.fetchReport();
        this.trouble.set("");
      }
    } catch (error) {
      this.fail(error);
    }
    if (!this.isStopped) this.timer = window.setTimeout(() => this.poll(), pauseMs);
  }

  private take(overview: Overview): void {
    this.overview.set(overview);
    this.rateStart ??= overview;
    if (Math.abs(overview.time_ms - this.rateStart.time_ms) < rateSpanMs) return;
    this.rates.set(ratesBetween(this.rateStart, overview));
    this.rateStart = overview;
  }

  private async fetchReport(): Promise<void> {
    const selection = this.selection.get();
    if (selection?.kind !== "entity") return;
    const report = await this.operator.entity(selection.id);
    if (selection === this.selection.get()) this.report.set(report ?? "gone");
  }

  private fail(error: unknown): void {
    if (this.isStopped) return;
    if (error instanceof Refusal && error.isOfToken) this.onRefused(error.message);
    else this.trouble.set(diagnosticOf(error).cause);
  }
}
