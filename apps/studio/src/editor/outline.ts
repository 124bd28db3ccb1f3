import type { Length } from "../core/time";

export type EffectKind =
  | "periodic"
  | "magsweep"
  | "interpolated"
  | "waveform"
  | "transient"
  | "contour"
  | "curve"
  | "wave"
  | "emote"
  | "look";

export type TrackType =
  | "curve"
  | "launch"
  | "move"
  | "drive"
  | "record_heading"
  | "turn"
  | "event"
  | "sound"
  | "sprite"
  | "flipbook"
  | "media";

export interface EffectEntry {
  name: string;
  kind: EffectKind;
  /** Null unless it is haptic. */
  actuator: number | null;
  length_ms: Length;
}

export interface TimelineEntry {
  name: string;
  /** As played, with repeats and tails. */
  length_ms: Length;
}

export interface TrackEntry {
  name: string;
  type: TrackType;
  mute: boolean;
  solo: boolean;
  count: number;
  channels?: string[];
  motor?: "head" | "lift";
  path?: string;
  /** The effects and timelines that it launches. */
  launches?: string[];
}

/** The open score, without its items. */
export interface Outline {
  effects: EffectEntry[];
  timelines: TimelineEntry[];
  /** The shown timeline plays by the rules of the robot's firmware. */
  is_robot_clip: boolean;
  /** The index of the timeline that is shown, whose tracks these are. */
  shown: number;
  tracks: TrackEntry[];
  /** What undo and redo would do. */
  undo: string | null;
  redo: string | null;
  saved: boolean;
}

/** Neither a new name nor a new place in the list makes a timeline another. */
export function showSameTimeline(a: Outline, b: Outline): boolean {
  const isInPlace = a.shown === b.shown && a.timelines.length === b.timelines.length;
  return isInPlace || a.timelines[a.shown]?.name === b.timelines[b.shown]?.name;
}

/** What the page needs to know of the core's selection. */
export interface Selection {
  items: number;
  markers: number;
  repeat: number | null;
  /** Those that have a selected item. */
  tracks: number[];
  start_ms: number | null;
  end_ms: Length | null;
}
