import type { PointerEvent as ReactPointerEvent } from "react";
import { Store } from "../ui/store";

/** An effect or timeline to launch, or a media file by its path in the folder. */
export type Cargo = { effect: string } | { media: string };

const slackPx = 4;

/** A drag from a list. A target watches `cargo` in its own `pointermove`, and takes it in its `pointerup`. */
export class Carry {
  readonly cargo = new Store<Cargo | null>(null);
  readonly pointer = new Store({ x: 0, y: 0 });

  /** Call this at `pointerdown`. Nothing is carried until the pointer moves, and Escape lets go. */
  lift(down: ReactPointerEvent, cargo: Cargo): void {
    if (down.button !== 0) return;
    // A finger is captured unasked, which would hide it from the targets.
    if (down.target instanceof Element) down.target.releasePointerCapture(down.pointerId);
    const listening = new AbortController();
    const { signal } = listening;
    const end = (): void => {
      listening.abort();
      this.cargo.set(null);
    };
    const move = ({ clientX: x, clientY: y }: PointerEvent): void => {
      this.pointer.set({ x, y });
      if (Math.hypot(x - down.clientX, y - down.clientY) > slackPx) this.cargo.set(cargo);
    };
    window.addEventListener("pointermove", move, { signal, capture: true });
    window.addEventListener("pointerup", end, { signal });
    window.addEventListener("pointercancel", end, { signal });
    window.addEventListener("keydown", (event) => event.key === "Escape" && end(), { signal });
  }
}
