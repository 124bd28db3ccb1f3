import type { Json } from "../core/core";
import type { EffectKind } from "./outline";

/** The arguments of each type of edit that the core offers. Other folders add their own to this interface. */
export interface Edits {
  // Of the selection.
  shift: { by_ms: number };
  stretch: { pivot_ms: number; factor: number };
  lengthen: { by_ms: number };
  strengthen: { by: number };
  remove: object;
  ripple_shift: { by_ms: number };
  ripple_remove: object;

  // Each selects what it adds.
  /** `path` is the open score's. */
  paste: { text: string; time_ms: number; path: string; ripple: boolean };
  add_launch: { effect: string; time_ms: number; timeline?: number };
  add_item: { track: number; time_ms: number };
  add_marker: { name: string; time_ms: number };
  /** With no `repeat`, it adds one. */
  set_repeat: { repeat?: number; start_ms?: number; end_ms?: number; count?: number | string };

  rename_marker: { marker: number; name: string };
  /** With null, the timeline ends when its last item does. */
  set_end: { end_ms: number | null };

  /** `record` is a track as a file spells it. */
  add_track: { record: Json };
  remove_track: { track: number };
  move_track: { track: number; to: number };
  set_track: { track: number; name?: string; mute?: boolean; solo?: boolean };
  set_actuator: { track: number; actuator: number };

  /** `subject` is the channel of a wave or curve, or the emote. */
  add_effect: { kind: EffectKind; subject?: string };
  add_timeline: object;
  duplicate: { name: string };
  rename: { name: string; to: string };
  remove_named: { name: string };
}

export type Edit = { [Type in keyof Edits]: { type: Type } & Edits[Type] }[keyof Edits];
