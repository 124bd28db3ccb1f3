import type { Core } from "../core/core";
import { preference } from "../ui/store";
import { roundTo, type TimeAxis } from "./axis";
import type { Pointer } from "./gestures";

const reachPx = 6;

/** What the user has chosen to snap to. */
export class Snapping {
  readonly isOn = preference<boolean>("snap", true);
  readonly toFrames = preference<boolean>("snap-to-frames", false);
  readonly toItems = preference<boolean>("snap-to-items", true);
  readonly toMarkers = preference<boolean>("snap-to-markers", true);
  readonly frameRateHz = preference<number>("frame-rate", 30);

  get frameMs(): number {
    return 1000 / this.frameRateHz.get();
  }

  get usesFrames(): boolean {
    return this.isOn.get() && this.toFrames.get();
  }
}

/** What a gesture moves. Nothing snaps to itself, and an effect's points snap only to frames. */
export type Moved = "selection" | "effect" | "other";

/** The snapping of one gesture, which Alt suspends. The core gathers its targets at the first use. */
export class Snap {
  private hasBegun = false;

  constructor(
    private readonly core: Core,
    private readonly snapping: Snapping,
    private readonly axis: TimeAxis,
    private readonly moved: Moved,
  ) {}

  /** The time under the pointer. */
  at(pointer: Pointer): number {
    return this.time(this.axis.ms(pointer.x), pointer);
  }

  time(ms: number, pointer: Pointer): number {
    return Math.max(0, this.ask(ms, pointer, false));
  }

  /** A move of the selection, whose start or end snaps. */
  shift(byMs: number, pointer: Pointer): number {
    return this.ask(byMs, pointer, true);
  }

  private ask(ms: number, pointer: Pointer, isShift: boolean): number {
    const { core, snapping, axis, moved } = this;
    const rounded = roundTo(ms, axis.msPerPx);
    if (!snapping.isOn.get()) return rounded;
    if (!this.hasBegun) {
      core.call("lanes.begin_snapping", {
        moves_selection: moved === "selection",
        frame_rate_hz: snapping.usesFrames ? snapping.frameRateHz.get() : 0,
        to_items: snapping.toItems.get() && moved !== "effect",
        to_markers: snapping.toMarkers.get() && moved !== "effect",
      });
      this.hasBegun = true;
    }
    if (pointer.alt) return rounded;
    return core.call<number>("lanes.snap", {
      time_ms: rounded,
      reach_ms: reachPx * axis.msPerPx,
      is_shift: isShift,
    });
  }
}
