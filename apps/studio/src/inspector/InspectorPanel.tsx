import "./inspector.css";
import { FlagIcon, PlayIcon, RepeatIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useStudio } from "../app/studio";
import { briefly } from "../core/time";
import { BadgeIcon } from "../editor/BadgeIcon";
import type { Focus } from "../editor/editor";
import { type Badge, effectBadges, timelineBadge, trackBadges } from "../editor/icons";
import type { Outline, TrackType } from "../editor/outline";
import { Form } from "../form/Form";
import type { Field } from "../form/field";
import { Button } from "../ui/Button";
import { useStore } from "../ui/store";
import { EffectPlot } from "./EffectPlot";
import { scoreTarget } from "./scoreTarget";

interface Inspected {
  /** A track's type stands for its items. */
  subject: TrackType | "marker" | "repeat" | "effect" | "track" | "timeline";
  count: number;
  fields: Field[];
}

/** An undo may have taken away what had the focus. */
function stillThere(focus: Focus | null, { effects, tracks }: Outline): Focus | null {
  if (!focus) return null;
  return ("effect" in focus ? effects.some(({ name }) => name === focus.effect) : focus.track < tracks.length)
    ? focus
    : null;
}

function badgeOf({ subject, count }: Inspected, focus: Focus | null, { effects, tracks }: Outline): Badge {
  switch (subject) {
    case "timeline":
      return timelineBadge;
    case "marker":
      return { title: "Marker", icon: FlagIcon, colour: "--kind-event" };
    case "repeat":
      return { title: "Repeat", icon: RepeatIcon, colour: "--accent" };
    case "effect":
      return effectBadges[
        effects.find(({ name }) => focus && "effect" in focus && name === focus.effect)?.kind ?? "curve"
      ];
    case "track": {
      const badge = trackBadges[(focus && "track" in focus && tracks[focus.track]?.type) || "curve"];
      return { ...badge, title: `${badge.title} track` };
    }
    default: {
      const title = subject === "curve" ? "Key" : trackBadges[subject].title;
      return {
        ...trackBadges[subject],
        title: count > 1 ? `${title} × ${count.toLocaleString("en")}` : title,
      };
    }
  }
}

function TimelineFacts({ outline: { timelines, shown, tracks } }: { outline: Outline }): ReactNode {
  const facts = {
    Plays: briefly(timelines[shown]?.length_ms ?? 0),
    Tracks: tracks.length,
    Items: tracks.reduce((sum, { count }) => sum + count, 0).toLocaleString("en"),
  };
  return (
    <>
      <dl className="facts">
        {Object.entries(facts).map(([title, value]) => (
          <div key={title}>
            <dt>{title}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p className="faint">Select something on the timeline, or an effect in the library, to edit it here.</p>
    </>
  );
}

export function InspectorPanel(): ReactNode {
  const studio = useStudio();
  const { core, editor, transport } = studio;
  const outline = useStore(editor.outline);
  useStore(editor.selection);
  useStore(useStudio().clips.soundNames);
  const focus = stillThere(useStore(editor.focus), outline);
  const inspected = core.call<Inspected>("inspector.form", focus ?? {});
  const badge = badgeOf(inspected, focus, outline);
  const effect = inspected.subject === "effect" && focus && "effect" in focus ? focus.effect : null;
  return (
    <>
      <header className="panel-bar inspector-bar">
        <BadgeIcon badge={badge} />
        <h2 className="grow">{badge.title}</h2>
        {effect !== null && (
          <Button icon={PlayIcon} label="Try the effect" onClick={() => transport.audition(effect)} />
        )}
      </header>
      <div className="scroll inspector">
        {effect !== null && <EffectPlot effect={effect} colour={badge.colour} />}
        <Form
          key={inspected.subject}
          fields={inspected.fields}
          target={scoreTarget(studio, focus, inspected.fields)}
        />
        {inspected.subject === "timeline" && <TimelineFacts outline={outline} />}
      </div>
    </>
  );
}
