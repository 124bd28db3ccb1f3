import {
  BetweenHorizontalStartIcon,
  BookmarkPlusIcon,
  ChevronDownIcon,
  DiamondPlusIcon,
  MagnetIcon,
  PlusIcon,
  RepeatIcon,
  ScanIcon,
  SplineIcon,
  ZoomInIcon,
  ZoomOutIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { CommandButton } from "../app/CommandButton";
import { type Studio, useStudio } from "../app/studio";
import { MenuButton, type MenuItem } from "../ui/Menu";
import { type Store, useStore } from "../ui/store";
import { spell } from "./axis";
import type { Snapping } from "./snapping";
import { trackChoices } from "./tracks/addTrack";

const frameRates: [string, number][] = [
  ...[12, 24, 25, 30, 50, 60].map((hz): [string, number] => [`${hz} a second`, hz]),
  ["Every 33 ms, as on Vector", 1000 / 33],
  ["Every 10 ms", 100],
];

function snapChoices({ isOn, toFrames, toItems, toMarkers, frameRateHz }: Snapping): MenuItem[] {
  const toggle = (label: string, store: Store<boolean>): MenuItem => ({
    label,
    checked: store.get(),
    run: () => {
      store.set(!store.get());
      if (store.get()) isOn.set(true);
    },
  });
  return [
    { ...toggle("Frames", toFrames), divided: "Snap to" },
    toggle("Keys and items", toItems),
    toggle("Markers and repeats", toMarkers),
    ...frameRates.map(([label, hz], index) => ({
      label,
      divided: index === 0 && "Frames",
      checked: frameRateHz.get() === hz,
      run: () => frameRateHz.set(hz),
    })),
  ];
}

function counted(count: number, noun: string): string {
  return count === 0 ? "" : `${spell(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Says what is selected, to a screen reader too. */
function summaryOf({ editor, view }: Studio): string {
  if (view.bar.insertsRepeat.get()) return "Drag along the time bar, from the repeat's start to its end";
  const { effect } = view.curves.channels.listing.get();
  if (!view.sheet.showsTimeline) return `Editing the effect “${effect}”`;
  const { items, markers, tracks } = editor.selection.get();
  const span = view.lanes.selectedSpan();
  if (!span) return "";
  const when =
    span.endMs > span.startMs
      ? `${spell(span.startMs)} to ${spell(span.endMs)} ms`
      : `at ${spell(span.startMs)} ms`;
  const repeat = view.lanes.selectedRepeat();
  if (repeat) return `Repeat x${repeat.count}, ${when}`;
  const where =
    tracks.length === 1 ? editor.outline.get().tracks[tracks[0] ?? 0]?.name : counted(tracks.length, "track");
  return [items > 0 && `${counted(items, "item")} on ${where}`, counted(markers, "marker"), when]
    .filter(Boolean)
    .join(", ");
}

export function Toolbar({ showsCurves }: { showsCurves: boolean }): ReactNode {
  const studio = useStudio();
  const { editor, transport, view } = studio;
  useStore(editor.selection);
  useStore(transport.playing);
  useStore(view.bar.insertsRepeat);
  useStore(view.ripples);
  useStore(view.snapping.isOn);
  useStore(view.curves.channels.listing);
  return (
    <div className="tools timeline-tools" role="toolbar" aria-label="Timeline tools">
      <MenuButton look="quiet" icon={PlusIcon} items={() => trackChoices(studio)}>
        Add track
      </MenuButton>
      <span className="divider" />
      <CommandButton command="timeline.repeat" look="quiet" icon={RepeatIcon} aria-label="Repeat">
        Repeat
      </CommandButton>
      <CommandButton command="timeline.add-item" icon={DiamondPlusIcon} />
      <CommandButton command="timeline.add-marker" icon={BookmarkPlusIcon} />
      {showsCurves && (
        <CommandButton command="edit.easing" look="quiet" icon={SplineIcon}>
          {view.curves.bounds(true)?.easing || "Easing"}
        </CommandButton>
      )}
      <span className="divider" />
      <CommandButton command="edit.ripple" icon={BetweenHorizontalStartIcon} />
      <CommandButton command="timeline.snap" icon={MagnetIcon} />
      <MenuButton
        className="narrow"
        icon={ChevronDownIcon}
        label="What to snap to"
        items={() => snapChoices(view.snapping)}
      />
      <p className="grow faint timeline-summary" aria-live="polite">
        {summaryOf(studio)}
      </p>
      <CommandButton command="view.zoom-out" icon={ZoomOutIcon} />
      <CommandButton command="view.zoom-in" icon={ZoomInIcon} />
      <CommandButton command="view.fit" icon={ScanIcon} />
    </div>
  );
}
