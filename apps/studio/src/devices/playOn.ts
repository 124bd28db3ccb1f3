import type { Studio } from "../app/studio";
import type { Diagnostic } from "../core/diagnostic";
import type { Course } from "../transport/run";
import { Store } from "../ui/store";
import { Outlets, spelling } from "./outlets";
import { type Order, perform } from "./performance";

const settlingMs = 400;

const isError = ({ severity }: Diagnostic): boolean => severity === "error";

/** Plays what the transport plays on the ticked devices too. */
export class PlayOn {
  /** Null on the static site. */
  readonly outlets: Outlets | null;
  readonly isMenuOpen = new Store(false);
  readonly state = new Store<"idle" | "connecting" | "playing">("idle");
  /** What the last playing had to say. */
  readonly report = new Store<Diagnostic[]>([]);
  private stopping?: AbortController;
  private settling?: number;
  private isEndless = false;

  /** `restart` has the transport play on from where it is, if it is playing. */
  constructor(
    private readonly studio: Studio,
    private readonly restart: () => void,
  ) {
    const { server } = studio.files.workspace;
    this.outlets = server && new Outlets(server);
    this.outlets?.kept.subscribe(() => this.restartSoon());
    studio.commands.add({
      id: "play.on",
      group: "Play",
      label: "Play on devices…",
      run: () => this.isMenuOpen.set(true),
    });
  }

  /**
   * In place of whatever they were playing. Unless `stop` comes first, `begin` is called once: with the time until the
   * devices start, or with none if there are none or they cannot.
   */
  start(course: Course, begin: (inMs?: number) => void): void {
    this.stop();
    if (this.outlets?.ticked().length) void this.connect(course, begin);
    else begin();
  }

  /** What they should play has changed. They start afresh once it has settled, unless they have failed. */
  revise(): void {
    if (this.state.get() !== "idle") this.restartSoon();
  }

  /** The page has reached the end. The devices may reach it too, if they were given one. */
  finish(): void {
    if (this.isEndless) this.stop();
  }

  stop(): void {
    clearTimeout(this.settling);
    this.stopping?.abort();
    this.state.set("idle");
  }

  private restartSoon(): void {
    clearTimeout(this.settling);
    this.settling = window.setTimeout(this.restart, settlingMs);
  }

  private async connect(course: Course, begin: (inMs?: number) => void): Promise<void> {
    this.stopping = new AbortController();
    const { signal } = this.stopping;
    this.report.set([]);
    this.state.set("connecting");
    // The page's own clock must be running before it can be set by theirs.
    await this.studio.sounds.output.wake();
    if (signal.aborted) return;
    const order = this.order(course);
    this.isEndless = order.loops_from_ms !== null;
    perform(order, signal, {
      started: (inMs, report) => {
        this.state.set("playing");
        this.tell(report);
        begin(inMs);
      },
      ended: (report) => {
        const hasStarted = this.state.get() === "playing";
        this.stop();
        this.tell(report);
        if (!hasStarted) begin();
        // The server loops for only so long.
        else if (this.isEndless && !report.some(isError)) this.restart();
      },
      stopped: (report) =>
        this.studio.notices.tell(report.filter(isError), "The devices may not have stopped"),
    });
  }

  private order(course: Course): Order {
    const { cast, core, editor, files } = this.studio;
    const { timelines, shown } = editor.outline.get();
    const { source } = cast.actor.get();
    const decoder = new TextDecoder();
    return {
      devices: this.outlets?.ticked().map(spelling) ?? [],
      score: decoder.decode(editor.text()),
      path: files.path.get(),
      timeline: timelines[shown]?.name ?? "",
      sheet: decoder.decode(core.request("casting.text", { path: source }).bytes),
      character: source,
      from_ms: course.fromMs,
      loops_from_ms: course.loopsFromMs(),
    };
  }

  /** What would come up at every Play stays in the menu. */
  private tell(report: Diagnostic[]): void {
    const all = [...this.report.get(), ...report];
    this.report.set([...all.filter(isError), ...all.filter((item) => !isError(item))]);
    this.studio.notices.tell(report.filter(isError), "The devices are not playing");
  }
}
