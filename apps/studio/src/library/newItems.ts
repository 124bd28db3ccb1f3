import type { Studio } from "../app/studio";
import { effectBadges, timelineBadge } from "../editor/icons";
import type { EffectKind } from "../editor/outline";
import type { MenuItem } from "../ui/Menu";

async function addEffect({ editor, dialogs, cast }: Studio, kind: EffectKind): Promise<void> {
  const { channels, emotes } = cast.actor.get();
  const subjects = kind === "emote" ? emotes : kind === "curve" || kind === "wave" ? channels : null;
  let subject: string | undefined;
  if (subjects) {
    const title = kind === "emote" ? "Choose the emote" : "Choose the channel that it moves";
    subject = await dialogs.choose(
      title,
      subjects.map((value) => ({ value })),
      { takesAnyText: true },
    );
    if (subject === undefined) return;
  }
  const added =
    editor.apply("add effect", { type: "add_effect", kind, subject }) && editor.outline.get().effects.at(-1);
  if (added) editor.inspect({ effect: added.name });
}

const sections: Partial<Record<EffectKind, string>> = { periodic: "Touch", curve: "Motion" };

/** All that the library can make. */
export function newItems(studio: Studio): MenuItem[] {
  const addTimeline = (): void => {
    studio.editor.focus.set(null);
    studio.editor.apply("add timeline", { type: "add_timeline" });
  };
  const effects = (Object.keys(effectBadges) as EffectKind[]).map((kind) => ({
    label: effectBadges[kind].title,
    icon: effectBadges[kind].icon,
    divided: sections[kind],
    run: () => addEffect(studio, kind),
  }));
  return [{ label: timelineBadge.title, icon: timelineBadge.icon, run: addTimeline }, ...effects];
}
