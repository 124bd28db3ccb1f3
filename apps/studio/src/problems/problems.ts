import type { Studio } from "../app/studio";
import { Backstage } from "../backstage/backstage";
import { type Diagnostic, diagnosticOf } from "../core/diagnostic";
import { Store } from "../ui/store";

interface Place {
  effect?: string;
  /** Given if no one item of it is meant. */
  track?: number | null;
  time_ms?: number | null;
}

const leastPauseMs = 400;
/** Of the page's time, checking may take one part in this many. */
const pauseFactor = 20;

/** What `check` finds in the open score. It runs backstage, once the edits have paused. */
export class Problems {
  /** Empty for no device in particular. Each score that is opened starts with its own. */
  readonly target = new Store("");
  readonly targets: string[];
  /** Null until the first check of a score has ended. */
  readonly findings = new Store<Diagnostic[] | null>(null);
  readonly isStale = new Store(true);
  private readonly backstage: Backstage;
  private timer?: ReturnType<typeof setTimeout>;
  private pauseMs = leastPauseMs;
  private lastRun = 0;

  constructor(private readonly studio: Studio) {
    const { assets, cast, commands, core, editor, files, layout } = studio;
    this.backstage = new Backstage(studio);
    this.targets = core.call<string[]>("problems.targets");
    editor.opened.subscribe(() => this.target.set(editor.outline.get().is_robot_clip ? "vector" : ""));
    for (const store of [editor.revision, cast.actor, assets.revision, files.paths])
      store.subscribe(() => this.schedule(this.pauseMs));
    for (const store of [this.target, editor.opened]) store.subscribe(() => this.restart());
    commands.add({
      id: "view.problems",
      group: "View",
      label: "Show the problems",
      keys: ["F8"],
      run: () => layout.bottom.set("problems"),
    });
  }

  /** Selects what a finding is about, moves the cursor to it, and brings it into sight. */
  goTo({ place }: Diagnostic): void {
    const { core, editor, layout, notices, transport, view } = this.studio;
    const found = core.call<Place | null>("problems.go_to", { place });
    if (!found) {
      notices.say("the score has no such place");
    } else if (found.effect !== undefined) {
      layout.side.set("library");
      editor.inspect({ effect: found.effect });
    } else {
      editor.changed();
      editor.focus.set(typeof found.track === "number" ? { track: found.track } : null);
      if (typeof found.time_ms === "number") transport.seek(found.time_ms);
      view.revealSelection();
    }
  }

  /** What was being checked no longer matters, and may take long. */
  private restart(): void {
    if (this.backstage.isBusy) this.backstage.stop();
    this.findings.set(null);
    this.schedule(0);
  }

  private schedule(afterMs: number): void {
    this.lastRun++;
    this.isStale.set(true);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.check(), afterMs);
  }

  private async check(): Promise<void> {
    const { editor, files } = this.studio;
    if (editor.isInGesture || this.backstage.isBusy) return this.schedule(this.pauseMs);
    const run = this.lastRun;
    const startMs = performance.now();
    const caughtUp = this.backstage.catchUp();
    this.pauseMs = Math.max(leastPauseMs, pauseFactor * (performance.now() - startMs));
    const args = {
      target: this.target.get() || null,
      path: files.path.get(),
      source: files.score.source.get(),
    };
    const findings = await caughtUp
      .then(async () => (await this.backstage.request("problems.check", args)).report)
      .catch((error: unknown) => [diagnosticOf(error)]);
    if (run !== this.lastRun) return;
    this.findings.set(findings);
    this.isStale.set(false);
  }
}
