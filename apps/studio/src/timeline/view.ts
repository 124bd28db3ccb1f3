import type { Studio } from "../app/studio";
import { Store } from "../ui/store";
import { clamp, TimeAxis } from "./axis";
import { TimeBar } from "./bar/timeBar";
import { Clipboard } from "./clipboard";
import { addEditCommands } from "./commands/editCommands";
import { addTimelineCommands } from "./commands/timelineCommands";
import { addViewCommands } from "./commands/viewCommands";
import { CurveSheet } from "./curves/curveSheet";
import { type Drag, Gestures, type Pointer } from "./gestures";
import { DopeSheet } from "./lanes/dopeSheet";
import type { Sheet } from "./sheet";
import { type Moved, Snap, Snapping } from "./snapping";
import type { Surface } from "./surface";

const edgePx = 14;
/** Pixels scrolled in a millisecond, for each pixel that the pointer is past an edge. */
const edgeSpeed = 0.012;

/** The timeline editor's state, which outlives its canvas. */
export class TimelineView {
  readonly axis = new TimeAxis(() => this.redraw());
  readonly snapping = new Snapping();
  readonly ripples = new Store(false);
  /** It grows with the depth of the repeats. */
  readonly barHeight = new Store(0);
  readonly gestures = new Gestures(this);
  readonly bar: TimeBar;
  readonly lanes: DopeSheet;
  readonly curves: CurveSheet;
  readonly clipboard: Clipboard;
  /** Null while the editor is out of sight. */
  private surface: Surface | null = null;
  /** What needs the canvas's size, and so waits for one. */
  private waiting: (() => void)[] = [];

  constructor(private readonly studio: Studio) {
    const { editor, transport, sounds, layout } = studio;
    this.bar = new TimeBar(studio, this);
    this.lanes = new DopeSheet(studio, this);
    this.curves = new CurveSheet(studio, this);
    this.clipboard = new Clipboard(studio);
    addEditCommands(studio, this);
    addTimelineCommands(studio, this);
    addViewCommands(studio, this);

    const { isOn, toFrames, frameRateHz } = this.snapping;
    const drawn = [editor.revision, editor.selection, editor.focus, layout.bottom, sounds.loaded];
    for (const store of [
      ...drawn,
      transport.startsAtMs,
      transport.playing,
      transport.device,
      isOn,
      toFrames,
      frameRateHz,
    ])
      store.subscribe(() => this.redraw());
    this.followCursor();
    this.startOverOnOtherTimelines();
    this.fitFirstTrack();
  }

  get sheet(): Sheet {
    return this.studio.layout.bottom.get() === "curves" ? this.curves : this.lanes;
  }

  get height(): number {
    return this.surface?.brush.height ?? 0;
  }

  /** Shows the timeline, and scrolls the selection into sight. */
  revealSelection(): void {
    this.studio.layout.bottom.set("timeline");
    this.whenSized(() => this.lanes.revealSelection());
  }

  snap(moved: Moved = "other"): Snap {
    return new Snap(
      this.studio.core,
      this.snapping,
      this.sheet.axis,
      this.sheet.showsTimeline ? moved : "effect",
    );
  }

  attach(surface: Surface | null): void {
    this.gestures.cancel();
    this.surface = surface;
    for (const action of surface ? this.waiting.splice(0) : []) action();
  }

  whenSized(action: () => void): void {
    if (this.surface) action();
    else this.waiting.push(action);
  }

  redraw(): void {
    this.surface?.redraw();
  }

  focus(): void {
    this.surface?.canvas.focus({ preventScroll: true });
  }

  pointerOf(event: MouseEvent): Pointer {
    const { left = 0, top = 0 } = this.surface?.canvas.getBoundingClientRect() ?? {};
    const { clientX, clientY, ctrlKey, metaKey, shiftKey, altKey } = event;
    return { x: clientX - left, y: clientY - top, mod: ctrlKey || metaKey, shift: shiftKey, alt: altKey };
  }

  scrollAtEdges({ x, y }: Pointer, ways: NonNullable<Drag["scrolls"]>, elapsedMs: number): boolean {
    const { sheet } = this;
    const pace = (at: number, first: number, last: number): number =>
      clamp(at - clamp(at, first, last), -150, 150) * edgeSpeed * clamp(elapsedMs, 0, 50);
    const across = ways.across ? pace(x, edgePx, sheet.axis.widthPx - edgePx) : 0;
    const down = ways.down ? pace(y, this.barHeight.get(), this.height - edgePx) : 0;
    if (across !== 0) sheet.axis.scrollBy(across);
    if (down !== 0) sheet.scrollDown(down);
    return across !== 0 || down !== 0;
  }

  /** It turns the page when the cursor leaves it, unless the user has scrolled away during play. */
  private followCursor(): void {
    const { playing, cursor } = this.studio.transport;
    const { axis } = this;
    const isInSight = (ms: number): boolean => axis.x(ms) >= 0 && axis.x(ms) <= axis.widthPx;
    let lastMs: number | null = 0; // Null as play begins.
    playing.subscribe(() => {
      if (playing.get()) lastMs = null;
    });
    cursor.subscribe(() => {
      const ms = cursor.get().written_ms;
      const follows = lastMs === null || (playing.get() ? isInSight(lastMs) : ms !== lastMs);
      if (follows && !isInSight(ms) && this.gestures.isIdle) axis.scrollTo(ms + axis.earliestMs);
      lastMs = ms;
      this.redraw();
    });
  }

  private startOverOnOtherTimelines(): void {
    const { editor } = this.studio;
    const startOver = (): void => {
      this.gestures.cancel();
      this.waiting = [];
      this.lanes.scrollY.set(0);
      this.curves.channels.forget();
      this.whenSized(() => this.lanes.fit(false));
    };
    editor.opened.subscribe(startOver);
    editor.switched.subscribe(startOver);
    startOver();
  }

  /** Such as a long recording. */
  private fitFirstTrack(): void {
    const { outline } = this.studio.editor;
    let wasEmpty = true;
    outline.subscribe(() => {
      if (wasEmpty && this.lanes.extentMs > this.axis.ms(this.axis.widthPx))
        this.whenSized(() => this.lanes.fit(false));
      wasEmpty = outline.get().tracks.length === 0;
    });
  }
}
