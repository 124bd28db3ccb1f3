import type { Span } from "../axis";
import type { Brush } from "../brush";
import type { Pointer } from "../gestures";

/** The frame around a selection of several things. Its sides stand clear of their own handles. */
export interface StretchFrame {
  span: Span;
  /** The x of each side. */
  sides: Record<keyof Span, number>;
  top: number;
  bottom: number;
}

const ends = ["startMs", "endMs"] as const;

export function paintStretchFrame(brush: Brush, { sides, top, bottom }: StretchFrame): void {
  const context = brush.ink("--accent", 0.4);
  context.strokeRect(sides.startMs, top + 0.5, sides.endMs - sides.startMs, bottom - top - 2);
  brush.ink("--accent").beginPath();
  for (const end of ends) context.roundRect(sides[end] - 2.5, (top + bottom) / 2 - 9, 5, 18, 2.5);
  context.fill();
}

export function stretchedEndAt(
  { sides, top, bottom }: StretchFrame,
  { x, y }: Pointer,
): keyof Span | undefined {
  return ends.find((end) => Math.abs(x - sides[end]) <= 4 && Math.abs(y - (top + bottom) / 2) <= 11);
}
