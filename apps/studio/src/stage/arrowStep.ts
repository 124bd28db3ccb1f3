import type { KeyboardEvent } from "react";
import type { Point } from "./posing";

const arrows: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Takes an arrow key for itself, and gives its step. Shift makes that five times as long. */
export function arrowStep(event: KeyboardEvent): Point | null {
  const step = arrows[event.key];
  if (!step || event.ctrlKey || event.metaKey || event.altKey) return null;
  event.preventDefault();
  event.stopPropagation();
  return event.shiftKey ? [5 * step[0], 5 * step[1]] : step;
}
