import { clamp } from "./axis";
import type { Drag, Pointer } from "./gestures";
import type { TimelineView } from "./view";

const linePx = 24;
const zoomPerPx = 0.006;

/** The wheel, a pinch and the middle button. A trackpad's pinch arrives as the wheel with Ctrl. */
export class Navigation {
  private readonly fingers = new Map<number, Pointer>();

  constructor(
    private readonly view: TimelineView,
    canvas: HTMLCanvasElement,
    signal: AbortSignal,
  ) {
    canvas.addEventListener("wheel", (event) => turnWheel(view, event), { signal, passive: false });
    canvas.addEventListener("pointermove", (event) => this.pinch(event), { signal });
    for (const type of ["pointerup", "pointercancel"] as const)
      window.addEventListener(type, (event) => this.fingers.delete(event.pointerId), { signal });
  }

  /** Whether this press is a second finger, which takes over from the first one's gesture. */
  beginsPinch(event: PointerEvent): boolean {
    if (event.pointerType !== "touch") return false;
    this.fingers.set(event.pointerId, this.view.pointerOf(event));
    if (this.fingers.size > 1) this.view.gestures.cancel();
    return this.fingers.size > 1;
  }

  pan(down: Pointer): Drag {
    let last = down;
    return {
      move: (pointer) => {
        this.view.sheet.axis.scrollBy(last.x - pointer.x);
        this.view.sheet.scrollDown(last.y - pointer.y);
        last = pointer;
        return undefined;
      },
    };
  }

  private pinch(event: PointerEvent): void {
    const before = this.fingers.get(event.pointerId);
    if (!before) return;
    const now = this.view.pointerOf(event);
    this.fingers.set(event.pointerId, now);
    const other = [...this.fingers.values()].find((finger) => finger !== now);
    if (!other) return;
    const apart = ({ x, y }: Pointer): number => Math.max(linePx, Math.hypot(x - other.x, y - other.y));
    const { sheet } = this.view;
    sheet.axis.zoom(apart(now) / apart(before), (before.x + other.x) / 2);
    sheet.axis.scrollBy((before.x - now.x) / 2);
    sheet.scrollDown((before.y - now.y) / 2);
  }
}

export function turnWheel(view: TimelineView, event: WheelEvent): void {
  event.preventDefault();
  const { sheet, curves, lanes } = view;
  const pointer = view.pointerOf(event);
  const unitPx = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : linePx;
  const across = event.deltaX * unitPx;
  const down = event.deltaY * unitPx;
  const factor = Math.exp(-clamp(down, -50, 50) * zoomPerPx);
  if (pointer.mod) {
    sheet.axis.zoom(factor, Math.max(0, pointer.x));
  } else if (pointer.alt && sheet === curves) {
    curves.values.zoom(factor, pointer.y);
  } else if (
    pointer.shift ||
    pointer.y < view.barHeight.get() ||
    (sheet === lanes && lanes.mostScrollY === 0)
  ) {
    sheet.axis.scrollBy(across + down);
  } else {
    sheet.axis.scrollBy(across);
    sheet.scrollDown(down);
  }
  view.gestures.follow();
}
