import type { KeyboardEvent } from "react";

/** Steps with the arrow keys, Home and End among the handler's descendants that match `selector`. */
export function moveFocus(
  event: KeyboardEvent<HTMLElement>,
  selector: string,
  direction: "down" | "across" = "down",
): HTMLElement | undefined {
  if (event.target instanceof HTMLInputElement) return undefined;
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>(selector)];
  const at = stops.findIndex((stop) => stop.contains(document.activeElement));
  const [back, on] = direction === "down" ? ["ArrowUp", "ArrowDown"] : ["ArrowLeft", "ArrowRight"];
  const next = { [back]: Math.max(at, 0) - 1, [on]: (at + 1) % stops.length, Home: 0, End: -1 }[event.key];
  if (next === undefined) return undefined;
  event.preventDefault();
  stops.at(next)?.focus();
  return stops.at(next);
}
