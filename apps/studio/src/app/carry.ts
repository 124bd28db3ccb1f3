import type { PointerEvent as ReactPointerEvent } from "react";
import { follow } from "../ui/follow";
import { Store } from "../ui/store";

/** An effect or timeline to launch, or a media file by its path in the folder. */
export type Cargo = { effect: string } | { media: string };

/** A drag from a list. A target watches `cargo` in its own `pointermove`, and takes it in its `pointerup`. */
export class Carry {
  readonly cargo = new Store<Cargo | null>(null);
  readonly pointer = new Store({ x: 0, y: 0 });

  /** Call this at `pointerdown`. Nothing is carried until the pointer moves, and Escape lets go. */
  lift(down: ReactPointerEvent, cargo: Cargo): void {
    if (down.button !== 0) return;
    // A finger is captured unasked, which would hide it from the targets.
    if (down.target instanceof Element) down.target.releasePointerCapture(down.pointerId);
    const letGo = (): void => this.cargo.set(null);
    follow(down.nativeEvent, {
      move: (_, { clientX: x, clientY: y }) => {
        this.pointer.set({ x, y });
        this.cargo.set(cargo);
      },
      end: letGo,
      cancel: letGo,
    });
  }
}
