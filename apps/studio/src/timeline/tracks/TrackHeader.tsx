import { EllipsisIcon, HeadphonesIcon } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { useStudio } from "../../app/studio";
import { BadgeIcon } from "../../editor/BadgeIcon";
import { trackBadges } from "../../editor/icons";
import type { Outline, TrackEntry } from "../../editor/outline";
import { Button } from "../../ui/Button";
import { MenuButton, type MenuItem } from "../../ui/Menu";
import { useStore } from "../../ui/store";
import { TextInput } from "../../ui/TextInput";
import { iconDrag } from "../lanes/drops";
import { lanePx } from "../lanes/marks";
import { actuatorsOf, badgeOf } from "./describe";
import { moveTrack, removeTrack, reorderDrag, toggleTrack } from "./trackEdits";

interface Props {
  index: number;
  track: TrackEntry;
  outline: Outline;
}

function Icon({ index, track, outline }: Props): ReactNode {
  const studio = useStudio();
  const { view, transport } = studio;
  const badge = track.launches ? badgeOf(track.launches[0], outline) : trackBadges[track.type];
  if (track.type === "media") {
    return (
      <span className="track-icon">
        <BadgeIcon badge={badge} />
      </span>
    );
  }
  return (
    <button
      type="button"
      className="track-icon"
      aria-label={`Add to ${track.name}`}
      title={`${badge.title}. Drag this into the lane to add one there, or double-click to add one at 0.`}
      onPointerDown={(event) =>
        event.button === 0 && view.gestures.begin(event.nativeEvent, () => iconDrag(studio, index))
      }
      onDoubleClick={() => view.lanes.addItem(index, 0)}
      // A click that no pointer made is Enter or Space.
      onClick={(event) => event.detail === 0 && view.lanes.addItem(index, transport.cursor.get().written_ms)}
    >
      <BadgeIcon badge={badge} />
    </button>
  );
}

function Actuator({ index, track, outline }: Props): ReactNode {
  const { editor, transport } = useStudio();
  const { actuators } = useStore(transport.device);
  const used = actuatorsOf(track, outline);
  if (used.length === 0) return <span className="track-actuator" />;
  const listed = [...new Set([...actuators.keys(), ...used])];
  const nameOf = (actuator: number): string => `${actuator} · ${actuators[actuator] ?? "Unavailable"}`;
  const isUnavailable = used.some((actuator) => !actuators[actuator]);
  return (
    <select
      className={`input track-actuator ${isUnavailable ? "unavailable" : ""}`}
      aria-label={`Actuator of ${track.name}`}
      title={used.map(nameOf).join(", ")}
      value={used.length === 1 ? used[0] : ""}
      onChange={(event) =>
        editor.apply("change actuator", {
          type: "set_actuator",
          track: index,
          actuator: Number(event.target.value),
        })
      }
    >
      {used.length > 1 && (
        <option value="" disabled>
          {used.every((actuator) => !actuators[actuator]) ? "Unavailable" : "Several"}
        </option>
      )}
      {listed.map((actuator) => (
        <option key={actuator} value={actuator}>
          {nameOf(actuator)}
        </option>
      ))}
    </select>
  );
}

export const TrackHeader = memo(function TrackHeader({
  isCurrent,
  hasActuators,
  ...props
}: Props & { isCurrent: boolean; hasActuators: boolean }): ReactNode {
  const { index, track, outline } = props;
  const studio = useStudio();
  const { editor, view } = studio;
  const [isRenaming, setRenaming] = useState(false);
  const menu = (): MenuItem[] => [
    { label: "Rename", run: () => setRenaming(true) },
    { label: "Select its items", disabled: track.count === 0, run: () => editor.select({ track: index }) },
    {
      label: "Move up",
      divided: true,
      disabled: index === 0,
      run: () => moveTrack(studio, index, index - 1),
    },
    {
      label: "Move down",
      disabled: index === outline.tracks.length - 1,
      run: () => moveTrack(studio, index, index + 1),
    },
    { label: "Remove the track", divided: true, run: () => removeTrack(studio, index) },
  ];
  return (
    <li
      className={`track ${track.mute ? "muted" : ""}`}
      style={{ top: index * lanePx, height: lanePx }}
      aria-label={track.name}
      aria-current={isCurrent}
      onFocus={(event) => event.target.matches(":focus-visible") && view.lanes.revealTrack(index)}
    >
      <Icon {...props} />
      {isRenaming ? (
        <TextInput
          label="Name of the track"
          className="grow"
          value={track.name}
          autoFocus
          onCommit={(name) => editor.apply("rename track", { type: "set_track", track: index, name })}
          onBlur={() => setRenaming(false)}
        />
      ) : (
        <button
          type="button"
          className="track-name grow"
          title={track.name}
          onPointerDown={(event) =>
            event.button === 0 && view.gestures.begin(event.nativeEvent, () => reorderDrag(studio, index))
          }
          onClick={() => editor.inspect({ track: index })}
          onDoubleClick={() => setRenaming(true)}
        >
          {track.name}
        </button>
      )}
      <MenuButton className="track-more" icon={EllipsisIcon} label={`More for ${track.name}`} items={menu} />
      {hasActuators && <Actuator {...props} />}
      <label className="track-switch" title="Mute">
        <input
          type="checkbox"
          aria-label={`Mute ${track.name}`}
          checked={track.mute}
          onChange={() => toggleTrack(studio, index, "mute")}
        />
      </label>
      <span className="track-switch">
        <Button
          icon={HeadphonesIcon}
          label={`Solo ${track.name}`}
          pressed={track.solo}
          onClick={() => toggleTrack(studio, index, "solo")}
        />
      </span>
    </li>
  );
});
