import type { KeyboardEvent, PointerEvent as ReactPointerEvent } from "react";
import type { Point } from "./posing";

export interface Drag {
  /** How far the pointer has come, in CSS pixels. */
  move(by: Point): void;
  end?(): void;
  /** At Escape, or if the pointer is lost. */
  cancel?(): void;
}

/** Follows the pointer that has just gone down, until it is let go. */
export function follow(down: ReactPointerEvent, { move, end, cancel }: Drag): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const finish = (how?: () => void): void => {
    listening.abort();
    how?.();
  };
  const { clientX, clientY } = down;
  down.currentTarget.setPointerCapture(down.pointerId);
  addEventListener(
    "pointermove",
    (event) => move([event.clientX - clientX, event.clientY - clientY]),
    options,
  );
  addEventListener("pointerup", () => finish(end), options);
  addEventListener("pointercancel", () => finish(cancel), options);
  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      finish(cancel);
    },
    options,
  );
}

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
