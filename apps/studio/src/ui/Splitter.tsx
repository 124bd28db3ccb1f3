import type { KeyboardEvent, ReactNode } from "react";
import { type Store, useStore } from "./store";

interface Props {
  label: string;
  size: Store<number>;
  range: [number, number];
  /** Whether it lies across the window, and so moves up and down. */
  across?: boolean;
  /** The size that it gives at this distance from the window's left or top. */
  sizeAt(px: number): number;
}

export function Splitter({ label, size, range: [least, most], across, sizeAt }: Props): ReactNode {
  const moveTo = (px: number): void => size.set(Math.min(Math.max(sizeAt(px), least), most));
  const press = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -16, ArrowUp: -16, ArrowRight: 16, ArrowDown: 16 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const { x, y } = event.currentTarget.getBoundingClientRect();
    moveTo((across ? y : x) + step);
  };
  return (
    <hr
      className={across ? "splitter across" : "splitter"}
      tabIndex={0}
      aria-label={label}
      aria-orientation={across ? "horizontal" : "vertical"}
      aria-valuenow={Math.round((100 * (useStore(size) - least)) / (most - least))}
      onKeyDown={press}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) =>
        event.currentTarget.hasPointerCapture(event.pointerId) &&
        moveTo(across ? event.clientY : event.clientX)
      }
    />
  );
}
