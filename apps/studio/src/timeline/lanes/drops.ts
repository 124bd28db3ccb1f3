import type { Studio } from "../../app/studio";
import { millisecondsOf } from "../../core/time";
import { spell } from "../axis";
import type { Brush } from "../brush";
import type { Drag, Pointer } from "../gestures";
import type { Snap } from "../snapping";
import type { CoreSpan } from "./marks";
import { barPx, insetPx } from "./shapes";

/** Where something new would lie. */
interface Landing {
  track: number;
  span: CoreSpan;
  /** It is an effect's first launch on this timeline, which goes at time 0. */
  is_first?: boolean;
}

function paintLanding(brush: Brush, { view }: Studio, { track, span }: Landing): void {
  const start = Math.round(brush.xOf(view.axis, span.start_ms));
  const width = Math.round(brush.xOf(view.axis, millisecondsOf(span.end_ms))) - start;
  const area = [
    start - (width > 0 ? 0 : 6),
    view.lanes.topOf(track) + insetPx,
    width > 0 ? Math.max(width, 6) : 12,
    barPx,
  ] as const;
  brush.ink("--accent", 0.1).fillRect(...area);
  const context = brush.ink("--accent");
  context.setLineDash([2, 3]);
  context.lineWidth = 2;
  context.strokeRect(...area);
  context.lineWidth = 1;
  context.setLineDash([]);
}

/** From a track's icon into its lane. */
export function iconDrag(studio: Studio, track: number): Drag {
  const { core, view } = studio;
  const snap = view.snap();
  let landing: Landing | null = null;
  return {
    move(pointer) {
      const isInside = pointer.x >= 0 && pointer.y >= 0 && pointer.y <= view.height;
      landing = isInside ? core.call<Landing>("lanes.landing", { track, time_ms: snap.at(pointer) }) : null;
      return landing ? { text: `${spell(landing.span.start_ms)} ms` } : undefined;
    },
    finish: () => landing && view.lanes.addItem(track, landing.span.start_ms),
    paint: (brush) =>
      brush.below(view.barHeight.get(), () => landing && paintLanding(brush, studio, landing)),
  };
}

/** Takes what is carried from a list into any part of `target`. */
export class Drops {
  private hovering: { snap: Snap; landing: Landing } | null = null;

  constructor(
    private readonly studio: Studio,
    target: HTMLElement,
    signal: AbortSignal,
  ) {
    const { carry, view } = studio;
    target.addEventListener("pointermove", (event) => this.hover(view.pointerOf(event)), { signal });
    target.addEventListener("pointerup", (event) => this.drop(view.pointerOf(event)), { signal });
    target.addEventListener("pointerleave", () => this.leave(), { signal });
    signal.addEventListener(
      "abort",
      carry.cargo.subscribe(() => this.leave()),
    );
  }

  paint(brush: Brush): void {
    const { view } = this.studio;
    if (this.hovering && view.sheet === view.lanes) paintLanding(brush, this.studio, this.hovering.landing);
  }

  private hover(pointer: Pointer): void {
    const { carry, core, editor, view } = this.studio;
    const cargo = carry.cargo.get();
    if (!cargo) return;
    const snap = this.hovering?.snap ?? view.snap();
    const landing =
      "effect" in cargo
        ? core.call<Landing>("lanes.landing", { effect: cargo.effect, time_ms: snap.at(pointer) })
        : { track: editor.outline.get().tracks.length, span: { start_ms: 0, end_ms: "endless" as const } };
    this.hovering = { snap, landing };
    view.lanes.revealTrack(landing.track);
    const text = `${landing.is_first ? "Its first launch goes at " : ""}${spell(landing.span.start_ms)} ms`;
    view.gestures.remark.set({ text, at: pointer });
    view.redraw();
  }

  private drop(pointer: Pointer): void {
    const { carry, editor, notices, sounds, view } = this.studio;
    const cargo = carry.cargo.get();
    this.hover(pointer);
    const timeMs = this.hovering?.landing.span.start_ms;
    if (!cargo || timeMs === undefined) return;
    if ("media" in cargo) void notices.attempt(() => sounds.addTrack(cargo.media, timeMs));
    else if (editor.apply("add launch", { type: "add_launch", effect: cargo.effect, time_ms: timeMs }))
      view.revealSelection();
    view.focus();
  }

  private leave(): void {
    if (!this.hovering) return;
    this.hovering = null;
    this.studio.view.gestures.remark.set(null);
    this.studio.view.redraw();
  }
}
