import type { Core } from "../../core/core";
import { type Length, millisecondsOf } from "../../core/time";
import type { Span, TimeAxis } from "../axis";

export const lanePx = 32;

/** An item, or a crowd of those that are too close to tell apart. src/studio/editing/lanes_marks.hpp makes them. */
export interface Mark {
  item: number;
  left: number;
  right: number;
  isSelected: boolean;
  isCrowd: boolean;
  isResizable: boolean;
  isEndless: boolean;
  /** A launch with an override, or a key that is not linear. */
  isAltered: boolean;
  label: string;
  /** A launch's. The second is what would fill the lane, and is 0 for anything else. */
  magnitude: number;
  fullMagnitude: number;
  /** Pairs of x and strength, or null if that is steady. */
  envelope: Float32Array | null;
}

export interface Lane {
  track: number;
  /** Neither mute nor another's solo silences it. */
  plays: boolean;
  /** Of all its items. */
  span: Span | null;
  marks: Mark[];
}

export interface CoreSpan {
  start_ms: number;
  end_ms: Length;
}

export function spanOf(span: CoreSpan): Span {
  return { startMs: span.start_ms, endMs: millisecondsOf(span.end_ms) };
}

interface Reply {
  lanes: { marks: number; plays: boolean; start_ms: number | null; end_ms: Length }[];
  labels: string[];
  selected: CoreSpan | null;
}

const floatsPerMark = 8;

/** What is in sight, and the span of the whole selection. */
export function readMarks(
  core: Core,
  axis: TimeAxis,
  firstTrack: number,
  endTrack: number,
): { lanes: Lane[]; selected: Span | null } {
  const { value, bytes } = core.request<Reply>("lanes.marks", {
    ...axis.window,
    first_track: firstTrack,
    end_track: endTrack,
  });
  const floats = new Float32Array(bytes.buffer);
  let markAt = 0;
  let cornerAt = floatsPerMark * value.lanes.reduce((sum, lane) => sum + lane.marks, 0);
  const next = (): number => floats[markAt++] ?? 0;
  const nextMark = (): Mark => {
    const [item, left, right, flags, label, magnitude, fullMagnitude, corners] = [
      next(),
      next(),
      next(),
      next(),
      next(),
      next(),
      next(),
      next(),
    ];
    cornerAt += 2 * corners;
    return {
      item,
      left,
      right,
      isSelected: (flags & 1) !== 0,
      isCrowd: (flags & 2) !== 0,
      isResizable: (flags & 4) !== 0,
      isEndless: (flags & 8) !== 0,
      isAltered: (flags & 16) !== 0,
      label: label < 0 ? "" : (value.labels[label] ?? ""),
      magnitude,
      fullMagnitude,
      envelope: corners > 0 ? floats.subarray(cornerAt - 2 * corners, cornerAt) : null,
    };
  };
  const lanes = value.lanes.map(({ marks, plays, start_ms, end_ms }, index) => ({
    track: firstTrack + index,
    plays,
    span: start_ms === null ? null : spanOf({ start_ms, end_ms }),
    marks: Array.from({ length: marks }, nextMark),
  }));
  return { lanes, selected: value.selected && spanOf(value.selected) };
}
