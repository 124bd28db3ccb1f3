import type { TimeAxis } from "../axis";
import type { Brush } from "../brush";

export interface Marker {
  index: number;
  time_ms: number;
  name: string;
  selected: boolean;
}

export interface Flag {
  marker: Marker;
  left: number;
  right: number;
}

export const flagPx = 16;
const widestPx = 120;

/** Each stops short of the next. */
export function flagsOf(brush: Brush, axis: TimeAxis, markers: Marker[]): Flag[] {
  const inOrder = [...markers].sort((a, b) => a.time_ms - b.time_ms);
  return inOrder.map((marker, index) => {
    const left = Math.round(axis.x(marker.time_ms));
    const room = axis.x(inOrder[index + 1]?.time_ms ?? Number.POSITIVE_INFINITY) - left - 1;
    return {
      marker,
      left,
      right: left + Math.max(3, Math.min(brush.measure(marker.name) + 10, widestPx, room)),
    };
  });
}

export function paintFlag(brush: Brush, { marker, left, right }: Flag): void {
  const colour = marker.selected ? "--accent" : "--kind-event";
  brush.ink(colour, 0.45);
  brush.upright(left, flagPx, brush.height);
  const context = brush.ink(colour);
  context.beginPath();
  context.roundRect(left, 2, right - left, flagPx - 1, [0, 4, 4, 0]);
  context.fill();
  brush.ink("--on-accent");
  brush.text(marker.name, left + 5, 10, right - left - 9);
}
