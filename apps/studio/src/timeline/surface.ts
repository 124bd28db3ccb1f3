import type { Studio } from "../app/studio";
import type { MenuItem } from "../ui/Menu";
import { paintGround, paintOverlay } from "./backdrop";
import { Brush } from "./brush";
import type { Grip, Pointer } from "./gestures";
import { Drops } from "./lanes/drops";
import { Navigation } from "./navigation";
import { ScrollBars } from "./scrollBars";

/** The editor's canvas: it paints at most once a frame, and hands the pointer to whatever is under it. */
export class Surface {
  readonly brush: Brush;
  private readonly scrollBars: ScrollBars;
  private readonly drops: Drops;
  private readonly navigation: Navigation;
  private readonly listening = new AbortController();
  private frame: number | null = null;

  constructor(
    private readonly studio: Studio,
    readonly canvas: HTMLCanvasElement,
    dropTarget: HTMLElement,
  ) {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("the browser gives no canvas to draw the timeline on");
    const { signal } = this.listening;
    this.brush = new Brush(context);
    this.scrollBars = new ScrollBars(studio.view);
    this.drops = new Drops(studio, dropTarget, signal);
    this.navigation = new Navigation(studio.view, canvas, signal);
    canvas.addEventListener("pointerdown", (event) => this.press(event), { signal });
    canvas.addEventListener("pointermove", (event) => this.hover(studio.view.pointerOf(event)), { signal });
    canvas.addEventListener("dblclick", (event) => this.doubleClick(studio.view.pointerOf(event)), {
      signal,
    });
    this.watchSizeAndStyle(signal);
    this.resize();
    studio.view.attach(this);
  }

  close(): void {
    this.studio.view.attach(null);
    this.listening.abort();
    if (this.frame !== null) cancelAnimationFrame(this.frame);
  }

  redraw(): void {
    this.frame ??= requestAnimationFrame(() => this.paint());
  }

  /** Selects what is there, and gives its own entries of the context menu. */
  menuAt(pointer: Pointer): MenuItem[] {
    return this.freshGripAt(pointer).menu?.(pointer) ?? [];
  }

  private paint(): void {
    const { brush, studio } = this;
    const { bar, sheet, gestures } = studio.view;
    if (this.frame !== null) cancelAnimationFrame(this.frame);
    this.frame = null;
    bar.refresh();
    paintGround(brush, studio);
    brush.below(studio.view.barHeight.get(), () => {
      sheet.paint(brush);
      this.drops.paint(brush);
    });
    bar.paint(brush);
    gestures.drag?.paint?.(brush);
    paintOverlay(brush, studio);
    this.scrollBars.paint(brush);
  }

  private gripAt(pointer: Pointer): Grip {
    const { bar, sheet } = this.studio.view;
    return bar.gripAt(pointer) ?? this.scrollBars.gripAt(pointer) ?? sheet.gripAt(pointer);
  }

  private freshGripAt(pointer: Pointer): Grip {
    if (this.frame !== null) this.paint();
    return this.gripAt(pointer);
  }

  private press(event: PointerEvent): void {
    const { view } = this.studio;
    if (event.button > 1 || this.navigation.beginsPinch(event)) return;
    view.focus();
    this.canvas.setPointerCapture(event.pointerId);
    view.gestures.begin(event, (pointer) =>
      event.button === 1 ? this.navigation.pan(pointer) : this.freshGripAt(pointer).press(pointer),
    );
  }

  private hover(pointer: Pointer): void {
    const { view, carry } = this.studio;
    if (!view.gestures.isIdle) return;
    view.bar.hover(pointer);
    this.canvas.style.cursor = carry.cargo.get() ? "copy" : (this.gripAt(pointer).cursor ?? "default");
  }

  private doubleClick(pointer: Pointer): void {
    this.freshGripAt(pointer).doubleClick?.(pointer);
  }

  private resize(): void {
    const { view } = this.studio;
    this.brush.resize(this.canvas.clientWidth, this.canvas.clientHeight);
    for (const axis of [view.axis, view.curves.effectAxis]) axis.resize(this.brush.width);
    this.paint(); // At once, since resizing has cleared it.
  }

  private watchSizeAndStyle(signal: AbortSignal): void {
    const sizes = new ResizeObserver(() => this.resize());
    sizes.observe(this.canvas);
    window.addEventListener("resize", () => this.resize(), { signal }); // The pixel ratio may have changed.
    const restyle = (): void => {
      this.brush.restyle();
      this.redraw();
    };
    document.fonts.addEventListener("loadingdone", restyle, { signal });
    const unsubscribe = this.studio.layout.theme.subscribe(restyle);
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      unsubscribe();
    });
  }
}
