import type { Studio } from "../../app/studio";
import { trackBadges } from "../../editor/icons";
import type { TrackEntry } from "../../editor/outline";
import type { Brush } from "../brush";
import { actuatorsOf, badgeOf } from "../tracks/describe";
import { type Lane, lanePx } from "./marks";
import {
  paintBars,
  paintFrame,
  paintHandles,
  paintKeys,
  paintLaunches,
  paintPins,
  type Row,
} from "./paintLane";
import { barPx, insetPx, shapes } from "./shapes";

const silentOpacity = 0.35;

function paintMedia({ sounds, view }: Studio, row: Row, lane: Lane, path: string): void {
  const { brush, top } = row;
  const [mark] = row.marks;
  if (!mark || !lane.span) return;
  paintFrame(row, mark, 0.1);
  const x = Math.max(0, mark.left);
  const area = { x, y: top + insetPx + 1, width: brush.width - x, height: barPx - 2 };
  const fileMs = (at: number): number => view.axis.ms(at) - (lane.span?.startMs ?? 0);
  const context = brush.ink(row.colourOf(), row.opacity);
  context.save();
  if (area.width > 0) sounds.drawLane(context, path, area, fileMs(x), fileMs(brush.width));
  context.restore();
}

function paintMarks(studio: Studio, row: Row, lane: Lane, track: TrackEntry): void {
  const shape = shapes[track.type];
  const x = (ms = 0): number => row.brush.xOf(studio.view.axis, ms);
  if (shape === "key") paintKeys(row, x(lane.span?.startMs), x(lane.span?.endMs));
  if (shape === "pin") paintPins(row);
  if (shape === "bar") paintBars(row);
  if (shape === "launch") paintLaunches(row);
  if (shape === "media") paintMedia(studio, row, lane, track.path ?? "");
  if (shape !== "key") paintHandles(row);
}

export function paintLanes(brush: Brush, studio: Studio, lanes: Lane[]): void {
  const { editor, transport, view } = studio;
  const outline = editor.outline.get();
  const { actuators } = transport.device.get();
  const focused = view.lanes.focusedTrack;
  for (const lane of lanes) {
    const track = outline.tracks[lane.track];
    if (!track) continue;
    const top = view.lanes.topOf(lane.track);
    if (lane.track === focused) brush.ink("--accent", 0.05).fillRect(0, top, brush.width, lanePx);
    brush.ink("--line", 0.7).fillRect(0, top + lanePx - 1, brush.width, 1);
    const used = actuatorsOf(track, outline);
    const isUnavailable = used.length > 0 && used.every((index) => !actuators[index]);
    const own = track.launches ? badgeOf(track.launches[0], outline) : trackBadges[track.type];
    const row: Row = {
      brush,
      top,
      marks: lane.marks,
      opacity: lane.plays && !isUnavailable ? 1 : silentOpacity,
      colourOf: (mark) => (track.launches && mark?.label ? badgeOf(mark.label, outline) : own).colour,
    };
    paintMarks(studio, row, lane, track);
  }
}
