import type { Studio } from "../../app/studio";
import type { MenuItem } from "../../ui/Menu";
import { Store } from "../../ui/store";
import { spell } from "../axis";
import type { Brush } from "../brush";
import { editDrag } from "../drags";
import type { Grip, Pointer } from "../gestures";
import { selectAndMove } from "../lanes/itemDrags";
import type { Snap } from "../snapping";
import type { TimelineView } from "../view";
import { type Flag, flagPx, flagsOf, type Marker, paintFlag } from "./markers";
import {
  layoutOf,
  newRepeatDrag,
  paintRepeat,
  paintSymbol,
  partAt,
  type RepeatPart,
  repeatDrag,
  type ShownRepeat,
} from "./repeats";
import { paintScale, repeatRowPx, tickRowPx } from "./scale";

/** What is in sight of the time bar. */
interface Contents {
  repeats: ShownRepeat[];
  /** Of the most deeply nested repeat, in sight or not. */
  depth: number;
  selected_repeat: number | null;
  markers: Marker[];
  end_ms: number | null;
}

/** A count or a name that is being typed, at its place on the canvas. */
export type Field = { x: number; y: number } & (
  | { repeat: number; count: number }
  | { marker: number; name: string }
);

const nothing: Contents = { repeats: [], depth: 0, selected_repeat: null, markers: [], end_ms: null };

/** The scale, the markers, the end and the repeats. */
export class TimeBar {
  readonly insertsRepeat = new Store(false);
  readonly field = new Store<Field | null>(null);
  contents = nothing;
  private flags: Flag[] = [];
  /** The begin symbol that follows the pointer in insert mode. */
  private ghost: { snap: Snap; ms: number } | null = null;

  constructor(
    private readonly studio: Studio,
    private readonly view: TimelineView,
  ) {
    studio.transport.playing.subscribe(() => {
      this.insertsRepeat.set(false);
      this.field.set(null);
    });
    studio.editor.outline.subscribe(() => this.field.set(null));
    this.insertsRepeat.subscribe(() => {
      this.ghost = null;
      view.redraw();
    });
  }

  refresh(): void {
    const { sheet, barHeight } = this.view;
    this.contents = sheet.showsTimeline
      ? this.studio.core.call<Contents>("lanes.time_bar", sheet.axis.window)
      : nothing;
    barHeight.set(tickRowPx + repeatRowPx * Math.max(1, this.contents.depth) + 1);
  }

  paint(brush: Brush): void {
    const { axis } = this.view.sheet;
    const bottom = this.view.barHeight.get();
    brush.ink("--panel").fillRect(0, 0, brush.width, bottom);
    brush.ink("--line");
    for (const y of [tickRowPx - 1, bottom - 1]) brush.context.fillRect(0, y, brush.width, 1);
    this.flags = flagsOf(brush, axis, this.contents.markers);
    paintScale(brush, axis, this.flags);
    for (const repeat of this.contents.repeats)
      paintRepeat(brush, axis, repeat, this.colourOf(repeat), bottom);
    for (const flag of this.flags) paintFlag(brush, flag);
    if (this.contents.end_ms !== null) {
      const x = Math.round(brush.xOf(axis, this.contents.end_ms));
      brush.ink("--muted").beginPath();
      brush.triangle(x, tickRowPx - 10, x + 1, tickRowPx, x - 9, tickRowPx);
      brush.context.fill();
    }
    if (this.ghost && !this.view.gestures.drag) {
      const x = Math.round(axis.x(this.ghost.ms));
      brush.ink("--accent");
      paintSymbol(brush, x, tickRowPx, 1);
      brush.ink("--accent", 0.5);
      brush.upright(x, bottom, brush.height);
    }
  }

  hover(pointer: Pointer): void {
    if (!this.insertsRepeat.get()) return;
    const snap = this.ghost?.snap ?? this.view.snap();
    this.ghost = { snap, ms: snap.at(pointer) };
    this.view.redraw();
  }

  gripAt(pointer: Pointer): Grip | undefined {
    const { axis, showsTimeline } = this.view.sheet;
    if (this.insertsRepeat.get() && showsTimeline) return this.insertGrip();
    if (pointer.y >= this.view.barHeight.get()) return undefined;
    const parts = this.contents.repeats.map((repeat) => ({ repeat, part: partAt(repeat, axis, pointer) }));
    const held = parts.find(({ part }) => part && part !== "body") ?? parts.find(({ part }) => part);
    if (held?.part) return this.repeatGrip(held.repeat, held.part);
    const flag = this.flags.findLast(({ left, right }) => pointer.x >= left - 3 && pointer.x <= right);
    if (flag && pointer.y < flagPx) return this.markerGrip(flag.marker);
    const fromEnd = pointer.x - axis.x(this.contents.end_ms ?? Number.POSITIVE_INFINITY);
    const isOnEnd = fromEnd > -9 && fromEnd < 4 && pointer.y > tickRowPx - 10 && pointer.y <= tickRowPx;
    return isOnEnd ? this.endGrip() : this.scrubGrip();
  }

  /** Opens the field for the selected repeat's count, or marker's name. */
  editSelected(): void {
    const { axis } = this.view;
    this.refresh();
    const repeat = this.contents.repeats.find(({ index }) => index === this.contents.selected_repeat);
    const marker = this.contents.markers.find(({ selected }) => selected);
    if (repeat) {
      const { countLeft, top } = layoutOf(repeat, axis);
      this.field.set({ x: countLeft - 4, y: top - 2, repeat: repeat.index, count: repeat.count });
    } else if (marker) {
      this.field.set({ x: axis.x(marker.time_ms), y: 0, marker: marker.index, name: marker.name });
    }
  }

  addMarker(timeMs: number): void {
    this.studio.editor.apply("add marker", { type: "add_marker", name: "marker", time_ms: timeMs });
  }

  private colourOf({ index }: ShownRepeat): string {
    const { transport } = this.studio;
    if (transport.playing.get() && transport.cursor.get().repeat === index) return "--error";
    return index === this.contents.selected_repeat ? "--accent" : "--muted";
  }

  private insertGrip(): Grip {
    return {
      cursor: "crosshair",
      press: (down) => {
        const drag = newRepeatDrag(this.studio, down);
        return {
          ...drag,
          finish: () => {
            this.insertsRepeat.set(false);
            drag.finish?.();
          },
          click: () =>
            this.studio.notices.say("hold the button down, and drag to where the repeat should end"),
        };
      },
    };
  }

  private repeatGrip(repeat: ShownRepeat, part: RepeatPart): Grip {
    const { editor, transport } = this.studio;
    const cursors = { begin: "grab", body: "grab", end: "ew-resize", count: "text" };
    return {
      cursor: transport.playing.get() ? "not-allowed" : cursors[part],
      press: (down) => {
        editor.select({ repeat: repeat.index });
        const click = (): void => {
          if (part === "count" && !transport.playing.get()) this.editSelected();
        };
        return { ...repeatDrag(this.studio, repeat, part, down), click };
      },
      menu: () => {
        editor.select({ repeat: repeat.index });
        return [
          { label: "Type the count…", disabled: transport.playing.get(), run: () => this.editSelected() },
        ];
      },
    };
  }

  private markerGrip({ index, selected }: Marker): Grip {
    return {
      cursor: "grab",
      press: (down) => selectAndMove(this.studio, { marker: index }, selected, down),
      doubleClick: () => this.editSelected(),
      menu: () => {
        this.studio.editor.select({ marker: index });
        return [{ label: "Rename the marker…", run: () => this.editSelected() }];
      },
    };
  }

  private endGrip(): Grip {
    return {
      cursor: "ew-resize",
      press: () => {
        const snap = this.view.snap();
        return editDrag(this.studio, "move the end", (pointer) => {
          const endMs = snap.at(pointer);
          return { edit: { type: "set_end", end_ms: endMs }, text: `Ends at ${spell(endMs)} ms` };
        });
      },
      menu: (pointer) => this.menuAt(pointer),
    };
  }

  private scrubGrip(): Grip {
    const { transport } = this.studio;
    return {
      cursor: "col-resize",
      press: (down) => {
        const snap = this.view.snap();
        const move = (pointer: Pointer): undefined => void transport.scrub(snap.at(pointer));
        const beforeMs = transport.cursor.get().written_ms;
        move(down);
        return { move, cancel: () => transport.seek(beforeMs), scrolls: { across: true } };
      },
      menu: (pointer) => this.menuAt(pointer),
    };
  }

  private menuAt(pointer: Pointer): MenuItem[] {
    if (!this.view.sheet.showsTimeline) return [];
    const timeMs = this.view.snap().at(pointer);
    const setEnd = (endMs: number | null) => () =>
      this.studio.editor.apply("move the end", { type: "set_end", end_ms: endMs });
    return [
      { label: "Add a marker here", run: () => this.addMarker(timeMs) },
      { label: "End the timeline here", run: setEnd(timeMs) },
      { label: "End it with its last item", disabled: this.contents.end_ms === null, run: setEnd(null) },
    ];
  }
}
