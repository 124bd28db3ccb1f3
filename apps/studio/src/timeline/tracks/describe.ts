import { type Badge, effectBadges, timelineBadge } from "../../editor/icons";
import type { EffectEntry, Outline, TrackEntry } from "../../editor/outline";

const indexes = new WeakMap<EffectEntry[], Map<string, EffectEntry>>();

function effectNamed(name: string, { effects }: Outline): EffectEntry | undefined {
  const index = indexes.get(effects) ?? new Map(effects.map((effect) => [effect.name, effect]));
  indexes.set(effects, index);
  return index.get(name);
}

/** Of an effect or timeline. */
export function badgeOf(name: string | undefined, outline: Outline): Badge {
  const effect = effectNamed(name ?? "", outline);
  return effect ? effectBadges[effect.kind] : timelineBadge;
}

/** Those of the haptic effects that it launches, each once. */
export function actuatorsOf(track: TrackEntry, outline: Outline): number[] {
  return [...new Set(track.launches?.flatMap((name) => effectNamed(name, outline)?.actuator ?? []))];
}
