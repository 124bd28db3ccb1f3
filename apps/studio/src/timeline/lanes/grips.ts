import type { Studio } from "../../app/studio";
import type { Brush } from "../brush";
import { boxDrag } from "../drags";
import type { Grip, Pointer } from "../gestures";
import { durationDrag, magnitudeDrag, selectAndMove, stretchDrag } from "./itemDrags";
import type { Lane, Mark } from "./marks";
import { type Part, partAt, shapes } from "./shapes";
import { type StretchFrame, stretchedEndAt } from "./stretchFrame";

export interface Painted {
  brush: Brush;
  lanes: Lane[];
  frame: StretchFrame | null;
}

const cursors: Record<Part, string> = { body: "grab", duration: "ew-resize", magnitude: "ns-resize" };

function markGrip(studio: Studio, track: number, mark: Mark, part: Part): Grip {
  const { core, editor, layout, view } = studio;
  const pickAt = ({ x }: Pointer) => ({
    track,
    item: mark.isCrowd ? core.call<number>("lanes.nearest", { track, time_ms: view.axis.ms(x) }) : mark.item,
  });
  return {
    cursor: cursors[part],
    press(down) {
      const pick = pickAt(down);
      if (part === "body" || down.mod) return selectAndMove(studio, pick, mark.isSelected, down);
      if (!mark.isSelected) editor.select(pick);
      return part === "duration" ? durationDrag(studio, pick, down) : magnitudeDrag(studio, mark, down);
    },
    doubleClick(pointer) {
      if (pointer.mod || pointer.shift) return;
      const outline = editor.outline.get();
      const type = outline.tracks[track]?.type;
      const timeline = outline.timelines.findIndex(({ name }) => name === mark.label);
      if (type === "curve") layout.bottom.set("curves");
      else if (type === "launch" && timeline >= 0) editor.show(timeline);
      else if (type === "launch" && mark.label) editor.inspect({ effect: mark.label });
    },
    menu(pointer) {
      if (!mark.isSelected) editor.select(pickAt(pointer));
      return [];
    },
  };
}

/** `track` is undefined below the last lane. */
function emptyGrip(studio: Studio, track: number | undefined): Grip {
  const { core, editor, view } = studio;
  const { axis, lanes } = view;
  const takesItems = track !== undefined && editor.outline.get().tracks[track]?.type !== "media";
  return {
    press(down) {
      const adds = down.mod || down.shift;
      const [fromMs, fromTrack] = [axis.ms(down.x), lanes.trackAt(down.y)];
      return boxDrag(studio, {
        anchor: () => ({ x: axis.x(fromMs), y: lanes.topOf(fromTrack) }),
        begin: () => core.call("lanes.begin_box"),
        select: (left, top, right, bottom) =>
          core.call("lanes.select_box", {
            start_ms: axis.ms(left),
            end_ms: axis.ms(right),
            first_track: Math.max(0, Math.floor(lanes.trackAt(top))),
            end_track: Math.max(0, Math.ceil(lanes.trackAt(bottom))),
            adds,
          }),
        cancel: () => core.call("lanes.cancel_box"),
        click: () => adds || editor.inspect(null),
      });
    },
    doubleClick: (pointer) => takesItems && lanes.addItem(track, view.snap().at(pointer)),
    menu(pointer) {
      const timeMs = view.snap().at(pointer);
      return [
        {
          label: "Add an item here",
          disabled: !takesItems,
          run: () => takesItems && lanes.addItem(track, timeMs),
        },
        { label: "Paste here", run: () => view.clipboard.paste(timeMs) },
      ];
    },
  };
}

export function gripIn(studio: Studio, painted: Painted | null, pointer: Pointer): Grip {
  const { editor, view } = studio;
  if (!painted) return emptyGrip(studio, undefined);
  const { brush, lanes, frame } = painted;
  const end = frame && !pointer.mod && stretchedEndAt(frame, pointer);
  if (frame && end)
    return { cursor: "col-resize", press: (down) => stretchDrag(studio, frame.span, end, down) };

  const lane = lanes.find(({ track }) => track === Math.floor(view.lanes.trackAt(pointer.y)));
  const type = lane && editor.outline.get().tracks[lane.track]?.type;
  if (!lane || !type) return emptyGrip(studio, undefined);
  const point = { x: pointer.x, y: pointer.y - view.lanes.topOf(lane.track) };
  const found = partAt(
    lane.marks,
    shapes[type],
    point,
    brush.width,
    ({ label }) => brush.measure(label) + 14,
  );
  if (found) return markGrip(studio, lane.track, found.mark, found.part);
  // A file with no duration of its own is drawn, and taken hold of, beyond its mark.
  const [file] = type === "media" ? lane.marks : [];
  const isOnFile = file && lane.span?.startMs === lane.span?.endMs && pointer.x > file.left;
  return isOnFile ? markGrip(studio, lane.track, file, "body") : emptyGrip(studio, lane.track);
}
