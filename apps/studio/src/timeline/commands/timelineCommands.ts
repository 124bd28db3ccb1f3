import type { Command } from "../../app/commands";
import type { Studio } from "../../app/studio";
import { chooseTrack } from "../tracks/addTrack";
import { moveTrack, removeTrack, toggleTrack } from "../tracks/trackEdits";
import type { TimelineView } from "../view";

type Own = Omit<Command, "group">;

function trackCommands(studio: Studio, view: TimelineView): Own[] {
  const enabled = (): boolean => view.lanes.currentTrack >= 0;
  const on = (run: (track: number) => void) => ({ enabled, run: () => run(view.lanes.currentTrack) });
  return [
    { id: "timeline.add-track", label: "Add a track…", keys: ["T"], run: () => chooseTrack(studio) },
    {
      id: "timeline.mute",
      label: "Mute the track",
      keys: ["Shift+M"],
      ...on((track) => toggleTrack(studio, track, "mute")),
    },
    {
      id: "timeline.solo",
      label: "Solo the track",
      keys: ["Shift+S"],
      ...on((track) => toggleTrack(studio, track, "solo")),
    },
    {
      id: "timeline.track-up",
      label: "Move the track up",
      keys: ["Mod+ArrowUp"],
      ...on((track) => moveTrack(studio, track, track - 1)),
    },
    {
      id: "timeline.track-down",
      label: "Move the track down",
      keys: ["Mod+ArrowDown"],
      ...on((track) => moveTrack(studio, track, track + 1)),
    },
    { id: "timeline.remove-track", label: "Remove the track", ...on((track) => removeTrack(studio, track)) },
  ];
}

function cursorCommands({ core, editor, transport }: Studio, view: TimelineView): Own[] {
  const cursorMs = (): number => transport.cursor.get().written_ms;
  const goTo = (kind: "marker" | "repeat", direction: "earlier" | "later") => (): void => {
    const index = core.call<number | null>(`lanes.next_${kind}`, { direction, time_ms: cursorMs() });
    if (index === null) return;
    editor.select({ [kind]: index });
    view.lanes.revealSelection();
    if (kind === "marker") transport.seek(view.lanes.selectedSpan()?.startMs ?? 0);
  };
  const setEnd = (end_ms: number | null): boolean =>
    editor.apply("move the end", { type: "set_end", end_ms });
  return [
    {
      id: "timeline.add-item",
      label: "Add a key or item at the cursor",
      keys: ["I"],
      divided: true,
      run: () => view.sheet.addAt(cursorMs()),
    },
    {
      id: "timeline.add-marker",
      label: "Add a marker at the cursor",
      keys: ["M"],
      run: () => view.bar.addMarker(cursorMs()),
    },
    { id: "timeline.end-here", label: "End the timeline at the cursor", run: () => setEnd(cursorMs()) },
    {
      id: "timeline.end-freely",
      label: "End it with its last item",
      enabled: () => view.bar.contents.end_ms !== null,
      run: () => setEnd(null),
    },
    {
      id: "timeline.previous-marker",
      label: "Go to the marker before",
      keys: ["["],
      minor: true,
      run: goTo("marker", "earlier"),
    },
    {
      id: "timeline.next-marker",
      label: "Go to the next marker",
      keys: ["]"],
      minor: true,
      run: goTo("marker", "later"),
    },
    {
      id: "timeline.previous-repeat",
      label: "Go to the repeat before",
      keys: ["{"],
      minor: true,
      run: goTo("repeat", "earlier"),
    },
    {
      id: "timeline.next-repeat",
      label: "Go to the next repeat",
      keys: ["}"],
      minor: true,
      run: goTo("repeat", "later"),
    },
  ];
}

function repeatCommands({ editor, transport }: Studio, view: TimelineView): Own[] {
  const { insertsRepeat } = view.bar;
  const isUnlocked = (): boolean => !transport.playing.get() && view.sheet.showsTimeline;
  const surround = (): void => {
    const span = view.lanes.selectedSpan();
    if (!span) return;
    // An end is outside its repeat, so a lone key needs some room.
    const end_ms = span.endMs > span.startMs ? span.endMs : span.startMs + view.snapping.frameMs;
    editor.apply("insert repeat", { type: "set_repeat", start_ms: span.startMs, end_ms });
  };
  const hasText = (): boolean => {
    const { repeat, markers, items } = editor.selection.get();
    return repeat !== null ? isUnlocked() : markers === 1 && items === 0;
  };
  const type = (): void => {
    const span = view.lanes.selectedSpan();
    if (span) view.axis.reveal({ startMs: span.endMs, endMs: span.endMs });
    view.bar.editSelected();
  };
  return [
    {
      id: "timeline.repeat",
      label: "Insert a repeat",
      keys: ["R"],
      divided: true,
      enabled: isUnlocked,
      checked: insertsRepeat.get,
      run: () => insertsRepeat.set(!insertsRepeat.get()),
    },
    {
      id: "timeline.repeat-selection",
      label: "Repeat the selection",
      keys: ["Shift+R"],
      enabled: () => isUnlocked() && editor.selection.get().start_ms !== null,
      run: surround,
    },
    {
      id: "timeline.type",
      label: "Type the count or the marker's name…",
      keys: ["Enter", "F2"],
      enabled: hasText,
      run: type,
    },
  ];
}

export function addTimelineCommands(studio: Studio, view: TimelineView): void {
  const { isOn } = view.snapping;
  const own: Own[] = [
    ...trackCommands(studio, view),
    ...cursorCommands(studio, view),
    ...repeatCommands(studio, view),
    {
      id: "timeline.snap",
      label: "Snap",
      keys: ["N"],
      divided: true,
      checked: isOn.get,
      run: () => isOn.set(!isOn.get()),
    },
  ];
  studio.commands.add(...own.map((command): Command => ({ ...command, group: "Timeline" })));
}
