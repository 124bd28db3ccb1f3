import type { Studio } from "../../app/studio";
import { Store } from "../../ui/store";
import { clamp, type Span, type TimeAxis } from "../axis";
import type { Repeat } from "../bar/repeats";
import type { Brush } from "../brush";
import type { Grip, Pointer } from "../gestures";
import type { Direction, Sheet } from "../sheet";
import type { TimelineView } from "../view";
import { gripIn, type Painted } from "./grips";
import { shiftEdit } from "./itemDrags";
import { type CoreSpan, type Lane, lanePx, readMarks, spanOf } from "./marks";
import { paintLanes } from "./paintLanes";
import { paintStretchFrame, type StretchFrame } from "./stretchFrame";

const emptyLengthMs = 2000;
const magnitudeStep = 0.05;

/** A lane for each track. It holds nothing of the score but what it last painted. */
export class DopeSheet implements Sheet {
  readonly showsTimeline = true;
  readonly axis: TimeAxis;
  readonly scrollY = new Store(0);
  private painted: Painted | null = null;
  private knownExtentMs: number | null = null;
  /** The last that had the selection, where the keyboard adds an item. */
  private lastTrack = 0;

  constructor(
    private readonly studio: Studio,
    private readonly view: TimelineView,
  ) {
    const { editor } = studio;
    this.axis = view.axis;
    this.scrollY.subscribe(() => view.redraw());
    editor.outline.subscribe(() => {
      this.knownExtentMs = null;
    });
    const remember = (track?: number): void => {
      this.lastTrack = track ?? this.lastTrack;
    };
    editor.selection.subscribe(() => remember(editor.selection.get().tracks[0]));
    editor.focus.subscribe(() => remember(this.focusedTrack));
  }

  get extentMs(): number {
    this.knownExtentMs ??= this.studio.core.call<number>("lanes.extent");
    return this.knownExtentMs;
  }

  get hasSelection(): boolean {
    const { items, markers, repeat } = this.studio.editor.selection.get();
    return items + markers > 0 || repeat !== null;
  }

  /** The one that the inspector shows. */
  get focusedTrack(): number | undefined {
    const focus = this.studio.editor.focus.get();
    return focus && "track" in focus && !this.hasSelection ? focus.track : undefined;
  }

  /** The one that commands act on. */
  get currentTrack(): number {
    return Math.min(this.lastTrack, this.trackCount - 1);
  }

  /** It leaves one empty lane to drop things on. */
  get mostScrollY(): number {
    return Math.max(0, (this.trackCount + 1) * lanePx - this.view.height + this.view.barHeight.get());
  }

  topOf(track: number): number {
    return this.view.barHeight.get() + track * lanePx - Math.round(this.scrollY.get());
  }

  /** In lanes, with a fraction. */
  trackAt(y: number): number {
    return (y - this.topOf(0)) / lanePx;
  }

  paint(brush: Brush): void {
    if (this.view.height > 0) this.scrollDown(0); // There may be fewer tracks now, or more room.
    const first = Math.floor(this.scrollY.get() / lanePx);
    const end = Math.max(first, Math.ceil(this.trackAt(brush.height)));
    const { lanes, selected } = readMarks(this.studio.core, this.axis, first, end);
    paintLanes(brush, this.studio, lanes);
    const frame = selected && this.frameAround(selected, lanes, brush);
    if (frame) paintStretchFrame(brush, frame);
    this.painted = { brush, lanes, frame };
  }

  gripAt(pointer: Pointer): Grip {
    return gripIn(this.studio, this.painted, pointer);
  }

  scrollDown(px: number): void {
    this.scrollY.set(clamp(this.scrollY.get() + px, 0, this.mostScrollY));
  }

  /** What is endless counts up to the timeline's end. */
  selectedSpan(): Span | null {
    const { start_ms, end_ms } = this.selectedRepeat() ?? this.studio.editor.selection.get();
    if (start_ms === null || end_ms === null) return null;
    return { startMs: start_ms, endMs: end_ms === "endless" ? this.extentMs : end_ms };
  }

  selectedRepeat(): (Repeat & { repeat: number }) | null {
    const { repeat } = this.studio.editor.selection.get();
    return repeat === null ? null : { repeat, ...this.studio.core.call<Repeat>("lanes.repeat", { repeat }) };
  }

  fit(ofSelection: boolean): void {
    const selected = ofSelection ? this.selectedSpan() : null;
    this.axis.fit(selected ?? { startMs: 0, endMs: this.extentMs || emptyLengthMs });
    if (selected) this.revealSelection();
  }

  revealTrack(track: number): void {
    const top = this.topOf(track);
    this.scrollDown(Math.min(top - this.view.barHeight.get(), Math.max(0, top + lanePx - this.view.height)));
  }

  revealSelection(): void {
    const span = this.selectedSpan();
    const track = this.studio.editor.selection.get().tracks[0] ?? this.focusedTrack;
    if (span) this.axis.reveal(span);
    if (track !== undefined) this.revealTrack(track);
  }

  selectAll(): void {
    this.studio.editor.select({ all: true });
  }

  selectNone(): void {
    this.studio.editor.select();
  }

  step(direction: Direction, extend: boolean): void {
    const { core, editor, transport } = this.studio;
    const from = { track: Math.max(0, this.currentTrack), time_ms: transport.cursor.get().written_ms };
    const reached = core.call<{ track: number; item: number } | null>("lanes.step", {
      direction,
      extends: extend,
      ...from,
    });
    if (!reached) return;
    editor.selected();
    this.axis.reveal(spanOf(core.call<CoreSpan>("lanes.item", reached)));
    this.revealTrack(reached.track);
  }

  nudge(byMs: number): void {
    const held = this.selectedRepeat();
    if (held) {
      const by = Math.max(byMs, -held.start_ms);
      const moved = { ...held, start_ms: held.start_ms + by, end_ms: held.end_ms + by };
      this.studio.editor.apply("move repeat", { type: "set_repeat", ...moved });
    } else {
      this.studio.editor.apply("move", shiftEdit(this.studio, byMs));
    }
  }

  lengthen(byMs: number): void {
    const held = this.selectedRepeat();
    if (held)
      this.studio.editor.apply("resize repeat", { type: "set_repeat", ...held, end_ms: held.end_ms + byMs });
    else this.studio.editor.apply("change duration", { type: "lengthen", by_ms: byMs });
  }

  raise(sign: number): void {
    const held = this.selectedRepeat();
    if (held)
      this.studio.editor.apply("change count", {
        type: "set_repeat",
        ...held,
        count: Math.max(0, held.count + sign),
      });
    else this.studio.editor.apply("change magnitude", { type: "strengthen", by: sign * magnitudeStep });
  }

  addAt(timeMs: number): void {
    if (this.currentTrack < 0) this.studio.notices.say("add a track first");
    else this.addItem(this.currentTrack, timeMs);
  }

  addItem(track: number, timeMs: number): void {
    const { editor } = this.studio;
    const type = editor.outline.get().tracks[track]?.type;
    const label = `add ${type === "curve" ? "key" : type?.replace("_", " ")}`;
    if (editor.apply(label, { type: "add_item", track, time_ms: timeMs })) this.revealSelection();
  }

  remove(): void {
    this.studio.editor.apply("delete", { type: this.view.ripples.get() ? "ripple_remove" : "remove" });
  }

  private get trackCount(): number {
    return this.studio.editor.outline.get().tracks.length;
  }

  private frameAround(span: Span, lanes: Lane[], brush: Brush): StretchFrame | null {
    const held = lanes.filter(({ marks }) => marks.at(-1)?.isSelected);
    const [first, last] = [held[0], held.at(-1)];
    const isSeveral = this.studio.editor.selection.get().items > 1;
    if (!first || !last || !isSeveral || span.endMs === span.startMs || !Number.isFinite(span.endMs))
      return null;
    const side = (ms: number, outPx: number): number => Math.round(brush.xOf(this.axis, ms)) + outPx + 0.5;
    return {
      span,
      sides: { startMs: side(span.startMs, -13), endMs: side(span.endMs, 20) },
      top: Math.max(this.topOf(first.track), this.view.barHeight.get()),
      bottom: Math.min(this.topOf(last.track + 1), brush.height),
    };
  }
}
