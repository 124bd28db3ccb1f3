import type { Span, TimeAxis } from "./axis";
import type { Brush } from "./brush";
import type { Grip, Pointer } from "./gestures";

export type Direction = "earlier" | "later" | "up" | "down";

/** What lies under the time bar: the dope sheet, or the curves. */
export interface Sheet {
  readonly axis: TimeAxis;
  /** Otherwise it shows an effect, which has no repeats or markers. */
  readonly showsTimeline: boolean;
  readonly hasSelection: boolean;
  /** Where its content ends. */
  readonly extentMs: number;

  paint(brush: Brush): void;
  /** As it was last painted. */
  gripAt(pointer: Pointer): Grip;
  scrollDown(px: number): void;
  selectedSpan(): Span | null;
  /** The selection if it is asked for and there is one, and otherwise everything. */
  fit(ofSelection: boolean): void;

  selectAll(): void;
  selectNone(): void;
  step(direction: Direction, extend: boolean): void;
  nudge(byMs: number): void;
  /** By a small step of magnitude or value, up or down. */
  raise(sign: number): void;
  addAt(timeMs: number): void;
  remove(): void;
}
