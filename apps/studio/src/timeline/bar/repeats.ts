import type { Studio } from "../../app/studio";
import { spell, type TimeAxis } from "../axis";
import type { Brush } from "../brush";
import { editDrag } from "../drags";
import type { Drag, Pointer } from "../gestures";
import { repeatRowPx, tickRowPx } from "./scale";

export interface Repeat {
  start_ms: number;
  end_ms: number;
  count: number;
}

export interface ShownRepeat extends Repeat {
  index: number;
  /** How many it lies inside. */
  depth: number;
}

export type RepeatPart = "begin" | "end" | "count" | "body";

const symbolPx = 10;

interface Layout {
  left: number;
  right: number;
  top: number;
  countLeft: number;
  countWidth: number;
}

/** The count is inside the end symbol if there is room, and otherwise after it. */
export function layoutOf(repeat: ShownRepeat, axis: TimeAxis): Layout {
  const left = Math.round(axis.x(repeat.start_ms));
  const right = Math.round(axis.x(repeat.end_ms));
  const countWidth = 7 * String(repeat.count).length + 13;
  const fits = right - left > countWidth + 2 * symbolPx + 2;
  const countLeft = fits ? right - symbolPx - countWidth : right + 4;
  return { left, right, top: tickRowPx + repeat.depth * repeatRowPx, countLeft, countWidth };
}

export function partAt(repeat: ShownRepeat, axis: TimeAxis, { x, y }: Pointer): RepeatPart | undefined {
  const { left, right, top, countLeft, countWidth } = layoutOf(repeat, axis);
  if (y < top || y >= top + repeatRowPx) return undefined;
  if (x >= countLeft && x < countLeft + countWidth) return "count";
  if (x < left - 3 || x > right + 3) return undefined;
  if (x < Math.min(left + symbolPx, (left + right) / 2)) return "begin";
  return x >= right - symbolPx ? "end" : "body";
}

/** As in music: a thick bar, a thin one and two dots. `way` is 1 for a begin, and −1 for an end. */
export function paintSymbol(brush: Brush, x: number, top: number, way: 1 | -1): void {
  const { context } = brush;
  context.fillRect(x, top + 2, 3 * way, repeatRowPx - 4);
  context.fillRect(x + 4 * way, top + 2, way, repeatRowPx - 4);
  for (const y of [6, 10]) context.fillRect(x + 7 * way, top + y, 2 * way, 2);
}

export function paintRepeat(
  brush: Brush,
  axis: TimeAxis,
  repeat: ShownRepeat,
  colour: string,
  lanesTop: number,
): void {
  const { left, right, top, countLeft } = layoutOf(repeat, axis);
  const from = brush.xOf(axis, repeat.start_ms);
  const width = brush.xOf(axis, repeat.end_ms) - from;
  brush.ink(colour, 0.2).fillRect(from, top + 2, width, repeatRowPx - 4);
  brush.ink(colour, 0.03).fillRect(from, lanesTop, width, brush.height);
  brush.ink(colour, 0.35);
  for (const x of [left, right - 1]) brush.upright(x, top + repeatRowPx - 2, brush.height);
  brush.ink(colour);
  paintSymbol(brush, left, top, 1);
  paintSymbol(brush, right, top, -1);
  brush.text(`x${repeat.count}`, countLeft + 4, top + repeatRowPx / 2 + 0.5);
}

function rangeText(startMs: number, endMs: number): string {
  return `${spell(startMs)} to ${spell(endMs)} ms`;
}

export function newRepeatDrag(studio: Studio, down: Pointer): Drag {
  const snap = studio.view.snap();
  const fromMs = snap.at(down);
  const propose = (pointer: Pointer) => {
    const toMs = snap.at(pointer);
    const [start_ms, end_ms] = [Math.min(fromMs, toMs), Math.max(fromMs, toMs)];
    return {
      edit: { type: "set_repeat", start_ms, end_ms } as const,
      text: rangeText(start_ms, end_ms),
      guideMs: toMs,
    };
  };
  return editDrag(studio, "insert repeat", propose, true);
}

/** The end symbol resizes it, and any other part moves it. */
export function repeatDrag(studio: Studio, repeat: ShownRepeat, part: RepeatPart, down: Pointer): Drag {
  const { axis } = studio.view;
  const snap = studio.view.snap();
  const downMs = axis.ms(down.x);
  const resizes = part === "end";
  return editDrag(studio, resizes ? "resize repeat" : "move repeat", (pointer) => {
    const guideMs = snap.time(
      (resizes ? repeat.end_ms : repeat.start_ms) + axis.ms(pointer.x) - downMs,
      pointer,
    );
    const start_ms = resizes ? repeat.start_ms : guideMs;
    const end_ms = resizes ? guideMs : guideMs + repeat.end_ms - repeat.start_ms;
    return {
      edit: { type: "set_repeat", repeat: repeat.index, start_ms, end_ms },
      text: rangeText(start_ms, end_ms),
      guideMs,
    };
  });
}
