import type { PointerEvent as ReactPointerEvent } from "react";

export interface Follower {
  /** `by` is how far the pointer has come, in CSS pixels. The tremble of a click is no move. */
  move(by: [x: number, y: number], event: PointerEvent): void;
  /** It was let go, moved or not. What is under it has had its own `pointerup`. */
  end?(): void;
  /** At Escape or a context menu, or if the pointer or the window's focus is lost. */
  cancel?(): void;
  /** Any other key went down, or Alt came up. */
  key?(event: KeyboardEvent): void;
}

const slackPx = 3;

/** Follows the pointer that has just gone down, and has the keyboard meanwhile. Returns what cancels it. */
export function follow(down: PointerEvent, { move, end, cancel, key }: Follower): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  let hasMoved = false;

  const finish = (how?: () => void): void => {
    if (signal.aborted) return;
    listening.abort();
    how?.();
  };
  const abandon = (): void => finish(cancel);
  const isOwn = (event: PointerEvent): boolean => event.pointerId === down.pointerId;
  const track = (event: PointerEvent): void => {
    const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
    hasMoved ||= Math.hypot(x, y) >= slackPx;
    if (hasMoved) move([x, y], event);
  };
  const takeKey = (event: KeyboardEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Escape") abandon();
    else key?.(event);
  };

  const first = { signal, capture: true };
  const last = { signal };
  window.addEventListener("pointermove", (event) => isOwn(event) && track(event), first);
  window.addEventListener("pointerup", (event) => isOwn(event) && finish(end), last);
  window.addEventListener("pointercancel", (event) => isOwn(event) && abandon(), first);
  window.addEventListener("contextmenu", abandon, first); // The browser's menu would swallow the release.
  window.addEventListener("blur", abandon, last);
  window.addEventListener("keydown", takeKey, first);
  window.addEventListener("keyup", (event) => event.key === "Alt" && takeKey(event), first);
  return abandon;
}

/** No other element sees the pointer until it is let go. */
export function captureAndFollow(down: ReactPointerEvent, follower: Follower): void {
  down.currentTarget.setPointerCapture(down.pointerId);
  follow(down.nativeEvent, follower);
}
