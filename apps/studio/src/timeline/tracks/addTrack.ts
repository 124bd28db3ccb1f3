import type { Studio } from "../../app/studio";
import type { Json } from "../../core/core";
import { trackBadges } from "../../editor/icons";
import type { TrackType } from "../../editor/outline";
import type { MenuItem } from "../../ui/Menu";

function add({ editor, view }: Studio, record: Json): void {
  if (!editor.apply("add track", { type: "add_track", record })) return;
  const track = editor.outline.get().tracks.length - 1;
  editor.inspect({ track });
  view.lanes.revealTrack(track);
}

async function addCurve(studio: Studio): Promise<void> {
  const keyed = new Set(studio.editor.outline.get().tracks.flatMap(({ channels }) => channels ?? []));
  const options = studio.cast.actor
    .get()
    .channels.map((value) => ({ value, detail: keyed.has(value) && "has a track" }));
  const channel = await studio.dialogs.choose("Channel of the curve", options, { takesAnyText: true });
  if (channel) add(studio, { name: channel, type: "curve", channel });
}

/** A launch or media track comes from the library instead. */
export function trackChoices(studio: Studio): MenuItem[] {
  const plain = (type: TrackType, label = trackBadges[type].title, members = {}): MenuItem => ({
    label,
    icon: trackBadges[type].icon,
    run: () => add(studio, { name: label.toLowerCase(), type, ...members }),
  });
  return [
    { label: "Curve…", icon: trackBadges.curve.icon, run: () => addCurve(studio) },
    { ...plain("move", "Head", { motor: "head" }), divided: "Motors" },
    plain("move", "Lift", { motor: "lift" }),
    plain("drive"),
    plain("turn"),
    plain("record_heading"),
    { ...plain("event"), divided: "Cues" },
    plain("sound"),
    plain("sprite"),
    plain("flipbook"),
  ];
}

export async function chooseTrack(studio: Studio): Promise<void> {
  const choices = trackChoices(studio);
  const options = choices.map(({ label }) => ({ value: label }));
  const chosen = await studio.dialogs.choose("Add a track", options);
  await choices.find(({ label }) => label === chosen)?.run();
}
