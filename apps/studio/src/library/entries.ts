import type { Cargo } from "../app/carry";
import type { Studio } from "../app/studio";
import { briefly } from "../core/time";
import { type Badge, effectBadges, timelineBadge, trackBadges } from "../editor/icons";
import type { Outline } from "../editor/outline";

/** One line of the library. */
export interface Entry {
  name: string;
  detail: string;
  badge: Badge;
  cargo: Cargo;
  /** A timeline's index. */
  timeline?: number;
}

export function sectionsOf({ timelines, effects }: Outline, media: string[]): Record<string, Entry[]> {
  return {
    Timelines: timelines.map(({ name, length_ms }, timeline) => ({
      name,
      detail: briefly(length_ms),
      badge: timelineBadge,
      cargo: { effect: name },
      timeline,
    })),
    Effects: effects.map(({ name, kind, length_ms }) => ({
      name,
      detail: briefly(length_ms),
      badge: effectBadges[kind],
      cargo: { effect: name },
    })),
    Media: media.map((path) => ({
      name: path,
      detail: "",
      badge: trackBadges.media,
      cargo: { media: path },
    })),
  };
}

/** Puts it at the start of a timeline, which is then shown. */
export function launch(
  { editor, sounds, notices, view }: Studio,
  cargo: Cargo,
  timeline = editor.outline.get().shown,
): void {
  if ("media" in cargo) {
    editor.show(timeline);
    void notices.attempt(() => sounds.addTrack(cargo.media));
  } else if (editor.apply("add launch", { type: "add_launch", effect: cargo.effect, time_ms: 0, timeline })) {
    view.revealSelection();
  }
}
