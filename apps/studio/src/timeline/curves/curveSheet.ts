import type { Studio } from "../../app/studio";
import { roundStep, type Span, TimeAxis } from "../axis";
import type { Brush } from "../brush";
import type { Grip, Pointer } from "../gestures";
import type { Direction, Sheet } from "../sheet";
import type { TimelineView } from "../view";
import { Channels } from "./channels";
import { gripIn } from "./grips";
import { paintCurves } from "./paintCurves";
import { type Dot, type Drawing, readDrawing } from "./traces";
import { ValueAxis } from "./valueAxis";

/** Of some points. */
export interface Bounds {
  count: number;
  start_ms: number;
  end_ms: number;
  least: number;
  greatest: number;
  /** The selection's. It is empty if they differ, and null if they are not keys. */
  easing: string | null;
}

const raisePx = 2;

/** The curves of the shown timeline, or of the effect that is in the inspector. */
export class CurveSheet implements Sheet {
  readonly channels: Channels;
  readonly values: ValueAxis;
  /** An effect has a time of its own. */
  readonly effectAxis: TimeAxis;
  private drawing: Drawing = { traces: [], handles: [] };

  constructor(
    private readonly studio: Studio,
    private readonly view: TimelineView,
  ) {
    const redraw = (): void => view.redraw();
    this.effectAxis = new TimeAxis(redraw);
    this.values = new ValueAxis(() => [view.barHeight.get(), view.height], redraw);
    this.channels = new Channels(studio, (isOtherSubject) => {
      this.fitValues(this.bounds(false));
      if (isOtherSubject && !this.showsTimeline) view.whenSized(() => this.fit(false));
    });
    this.channels.active.subscribe(redraw);
  }

  get showsTimeline(): boolean {
    return this.channels.listing.get().effect === null;
  }

  get axis(): TimeAxis {
    return this.showsTimeline ? this.view.axis : this.effectAxis;
  }

  get extentMs(): number {
    if (this.showsTimeline) return this.view.lanes.extentMs;
    const { effect } = this.channels.listing.get();
    const length = this.studio.editor.outline.get().effects.find(({ name }) => name === effect)?.length_ms;
    return typeof length === "number" ? length : 0;
  }

  get hasSelection(): boolean {
    return this.showsTimeline ? this.view.lanes.hasSelection : this.bounds(true) !== null;
  }

  /** A command of the core's, about the lines that are shown. */
  ask<Value = null>(command: string, args: object = {}): Value {
    return this.studio.core.call<Value>(command, { ...args, ...this.channels.scope });
  }

  bounds(ofSelection: boolean): Bounds | null {
    return this.ask<Bounds | null>("graph.bounds", { of_selection: ofSelection });
  }

  paint(brush: Brush): void {
    const { channels, axis, values } = this;
    this.drawing = readDrawing(this.studio.core, channels.scope, axis);
    paintCurves(brush, this.drawing, channels.shown, channels.activeIndex, axis, values);
  }

  gripAt(pointer: Pointer): Grip {
    return gripIn(this.studio, this.drawing, pointer);
  }

  scrollDown(px: number): void {
    this.values.scrollDown(px);
  }

  selectedSpan(): Span | null {
    const bounds = this.bounds(true);
    return bounds && { startMs: bounds.start_ms, endMs: bounds.end_ms };
  }

  fit(ofSelection: boolean): void {
    const selected = ofSelection ? this.bounds(true) : null;
    const bounds = selected && selected.count > 1 ? selected : this.bounds(false);
    if (bounds) this.axis.fit({ startMs: bounds === selected ? bounds.start_ms : 0, endMs: bounds.end_ms });
    this.fitValues(bounds);
  }

  activate(line: number): void {
    this.channels.active.set(this.channels.shown[line]?.id ?? "");
  }

  select({ line, index }: Dot, toggle: boolean): void {
    this.activate(line);
    this.choose("graph.select", { line, index, toggle });
  }

  selectAll(): void {
    this.choose("graph.select_box");
  }

  selectNone(): void {
    this.choose("graph.select");
  }

  step(direction: Direction, extend: boolean): void {
    const time_ms = this.studio.transport.cursor.get().written_ms;
    const line = this.choose<number | null>("graph.step", { direction, extends: extend, time_ms });
    if (line !== null) this.activate(line);
    const span = this.selectedSpan();
    if (span) this.axis.reveal(span);
  }

  nudge(byMs: number): void {
    if (this.showsTimeline) this.view.lanes.nudge(byMs);
    else this.move(byMs, 0);
  }

  raise(sign: number): void {
    if (this.bounds(true)) this.move(0, sign * roundStep(raisePx * this.values.perPx));
    else this.view.lanes.raise(sign);
  }

  addAt(timeMs: number, line = this.channels.activeIndex, value?: number): void {
    if (line < 0) {
      this.studio.notices.say("show a channel first");
      return;
    }
    this.activate(line);
    this.studio.editor.apply("add key", {
      type: "add_point",
      ...this.channels.scope,
      line,
      time_ms: timeMs,
      value,
    });
  }

  remove(): void {
    if (this.showsTimeline) this.view.lanes.remove();
    else this.studio.editor.apply("delete", { type: "remove_points", ...this.channels.scope });
  }

  /** Of the selected keys, in either sheet. */
  setEasing(easing: string): void {
    const scope = this.view.sheet === this ? this.channels.scope : { effect: null, lines: [] };
    this.studio.editor.apply("change easing", { type: "set_easing", ...scope, easing });
  }

  private move(by_ms: number, by_value: number): void {
    this.studio.editor.apply("move keys", { type: "move_points", ...this.channels.scope, by_ms, by_value });
  }

  private choose<Value = null>(command: string, args?: object): Value {
    const value = this.ask<Value>(command, args);
    this.studio.editor.selected();
    return value;
  }

  private fitValues(bounds: Bounds | null): void {
    this.values.fit(bounds?.least ?? 0, bounds?.greatest ?? 1);
  }
}
