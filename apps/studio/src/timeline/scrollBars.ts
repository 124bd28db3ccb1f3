import { clamp } from "./axis";
import type { Brush } from "./brush";
import type { Grip, Pointer } from "./gestures";
import type { TimelineView } from "./view";

const breadthPx = 10;
const shortestPx = 28;

/** A window on something longer. `shown`, `whole` and `at` are in any one unit. */
interface Bar {
  along: "x" | "y";
  firstPx: number;
  lengthPx: number;
  shown: number;
  whole: number;
  at: number;
  scrollTo(at: number): void;
}

function thumbOf({ firstPx, lengthPx, shown, whole, at }: Bar): {
  startPx: number;
  sizePx: number;
  perPx: number;
} {
  const sizePx = Math.max(shortestPx, (lengthPx * shown) / whole);
  const perPx = (whole - shown) / Math.max(1, lengthPx - sizePx);
  return { startPx: firstPx + at / perPx, sizePx, perPx };
}

/** They lie over the canvas's bottom and right edges, while there is more than it shows. */
export class ScrollBars {
  constructor(private readonly view: TimelineView) {}

  paint(brush: Brush): void {
    const context = brush.ink("--faint", 0.5);
    context.beginPath();
    for (const bar of this.bars()) {
      const { startPx, sizePx } = thumbOf(bar);
      if (bar.along === "x") context.roundRect(startPx, brush.height - 8, sizePx, 5, 3);
      else context.roundRect(brush.width - 8, startPx, 5, sizePx, 3);
    }
    context.fill();
  }

  gripAt(pointer: Pointer): Grip | undefined {
    const { sheet, height } = this.view;
    const bar = this.bars().find(({ along }) =>
      along === "x" ? pointer.y > height - breadthPx : pointer.x > sheet.axis.widthPx - breadthPx,
    );
    if (!bar) return undefined;
    return {
      press(down) {
        const { startPx, sizePx, perPx } = thumbOf(bar);
        const into = down[bar.along] - startPx;
        const heldPx = into >= 0 && into <= sizePx ? into : sizePx / 2;
        const move = (to: Pointer): undefined => {
          bar.scrollTo(clamp((to[bar.along] - heldPx - bar.firstPx) * perPx, 0, bar.whole - bar.shown));
        };
        move(down);
        return { move };
      },
    };
  }

  private bars(): Bar[] {
    const { sheet, lanes, height, barHeight } = this.view;
    const { axis } = sheet;
    const shownMs = axis.widthPx * axis.msPerPx;
    const atMs = axis.fromMs - axis.earliestMs;
    const shownPx = height - barHeight.get();
    const bars: Bar[] = [
      {
        along: "x",
        firstPx: 2,
        lengthPx: axis.widthPx - breadthPx - 2,
        shown: shownMs,
        whole: Math.max(sheet.extentMs - 2 * axis.earliestMs, atMs + shownMs),
        at: atMs,
        scrollTo: (at) => axis.scrollTo(at + axis.earliestMs),
      },
      {
        along: "y",
        firstPx: barHeight.get() + 2,
        lengthPx: shownPx - breadthPx - 2,
        shown: shownPx,
        whole: shownPx + (sheet === lanes ? lanes.mostScrollY : 0),
        at: lanes.scrollY.get(),
        scrollTo: (at) => lanes.scrollDown(at - lanes.scrollY.get()),
      },
    ];
    return bars.filter(({ shown, whole }) => whole > shown * 1.001);
  }
}
