import type { Studio } from "../../app/studio";
import { clamp } from "../axis";
import type { Drag } from "../gestures";

export function toggleTrack({ editor }: Studio, track: number, what: "mute" | "solo"): void {
  const isOn = !editor.outline.get().tracks[track]?.[what];
  editor.apply(isOn ? what : `un${what}`, { type: "set_track", track, [what]: isOn });
}

export function moveTrack({ editor, view }: Studio, track: number, to: number): void {
  if (to < 0 || to >= editor.outline.get().tracks.length || to === track) return;
  if (!editor.apply("move track", { type: "move_track", track, to })) return;
  editor.inspect({ track: to });
  view.lanes.revealTrack(to);
}

export function removeTrack({ editor }: Studio, track: number): void {
  editor.inspect(null);
  editor.apply("remove track", { type: "remove_track", track });
}

/** A line shows the gap that the track will go into. */
export function reorderDrag(studio: Studio, track: number): Drag {
  const { lanes, barHeight } = studio.view;
  let gap = track;
  return {
    scrolls: { down: true },
    move({ y }) {
      gap = clamp(Math.round(lanes.trackAt(y)), 0, studio.editor.outline.get().tracks.length);
      return undefined;
    },
    finish: () => moveTrack(studio, track, gap > track ? gap - 1 : gap),
    paint: (brush) =>
      brush.below(barHeight.get(), () =>
        brush.ink("--accent").fillRect(0, lanes.topOf(gap) - 1, brush.width, 2),
      ),
  };
}
