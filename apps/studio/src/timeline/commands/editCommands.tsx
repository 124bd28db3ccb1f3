import type { Command } from "../../app/commands";
import type { Studio } from "../../app/studio";
import { chooseEasing } from "../curves/chooseEasing";
import { StretchDialog } from "../StretchDialog";
import type { Direction } from "../sheet";
import type { TimelineView } from "../view";

const steps: [Direction, string, string][] = [
  ["earlier", "ArrowLeft", "the item before"],
  ["later", "ArrowRight", "the next item"],
  ["up", "ArrowUp", "the track above"],
  ["down", "ArrowDown", "the track below"],
];

function steppingCommands(view: TimelineView): Command[] {
  return [false, true].flatMap((extend) =>
    steps.map(([direction, key, where]) => ({
      id: `edit.${extend ? "extend" : "step"}-${direction}`,
      group: "Edit",
      label: extend ? `Extend to ${where}` : `Go to ${where}`,
      keys: [extend ? `Shift+${key}` : key],
      minor: true,
      run: () => view.sheet.step(direction, extend),
    })),
  );
}

function nudgingCommands(view: TimelineView): Command[] {
  const { snapping, lanes } = view;
  const nudges: [string, string, string, () => void][] = [
    ["earlier", "Move a frame earlier", "Alt+ArrowLeft", () => view.sheet.nudge(-snapping.frameMs)],
    ["later", "Move a frame later", "Alt+ArrowRight", () => view.sheet.nudge(snapping.frameMs)],
    ["just-earlier", "Move 1 ms earlier", "Mod+ArrowLeft", () => view.sheet.nudge(-1)],
    ["just-later", "Move 1 ms later", "Mod+ArrowRight", () => view.sheet.nudge(1)],
    ["shorter", "Shorten by a frame", "Alt+Shift+ArrowLeft", () => lanes.lengthen(-snapping.frameMs)],
    ["longer", "Lengthen by a frame", "Alt+Shift+ArrowRight", () => lanes.lengthen(snapping.frameMs)],
    ["up", "Raise the magnitude, value or count", "Alt+ArrowUp", () => view.sheet.raise(1)],
    ["down", "Lower the magnitude, value or count", "Alt+ArrowDown", () => view.sheet.raise(-1)],
  ];
  return nudges.map(([id, label, key, run]) => ({
    id: `edit.nudge-${id}`,
    group: "Edit",
    label,
    keys: [key],
    minor: true,
    enabled: () => view.sheet.hasSelection,
    run,
  }));
}

export function addEditCommands(studio: Studio, view: TimelineView): void {
  const { commands, dialogs, editor, transport } = studio;
  const hasItems = (): boolean => editor.selection.get().start_ms !== null;
  const hasKeys = (): boolean =>
    view.sheet === view.curves
      ? typeof view.curves.bounds(true)?.easing === "string"
      : editor.selection.get().tracks.some((track) => editor.outline.get().tracks[track]?.type === "curve");
  const cut = (): void => {
    view.clipboard.copy();
    view.lanes.remove();
  };
  const letGo = (): void =>
    view.bar.insertsRepeat.get() ? view.bar.insertsRepeat.set(false) : view.sheet.selectNone();
  const own: Omit<Command, "group">[] = [
    { id: "edit.cut", label: "Cut", keys: ["Mod+X"], divided: true, enabled: hasItems, run: cut },
    { id: "edit.copy", label: "Copy", keys: ["Mod+C"], enabled: hasItems, run: () => view.clipboard.copy() },
    {
      id: "edit.paste",
      label: "Paste at the cursor",
      keys: ["Mod+V"],
      run: () => view.clipboard.paste(transport.cursor.get().written_ms),
    },
    {
      id: "edit.duplicate",
      label: "Duplicate",
      keys: ["Mod+D"],
      enabled: hasItems,
      run: () => view.clipboard.duplicate(),
    },
    {
      id: "edit.delete",
      label: "Delete",
      keys: ["Delete", "Backspace"],
      enabled: () => view.sheet.hasSelection,
      run: () => view.sheet.remove(),
    },
    {
      id: "edit.select-all",
      label: "Select all",
      keys: ["Mod+A"],
      divided: true,
      run: () => view.sheet.selectAll(),
    },
    { id: "edit.select-none", label: "Select nothing", keys: ["Escape"], run: letGo },
    {
      id: "edit.stretch",
      label: "Stretch in time…",
      keys: ["S"],
      divided: true,
      enabled: hasItems,
      run: () => dialogs.show((close) => <StretchDialog onClose={close} />),
    },
    { id: "edit.easing", label: "Easing…", keys: ["E"], enabled: hasKeys, run: () => chooseEasing(studio) },
    {
      id: "edit.ripple",
      label: "Ripple edit",
      keys: ["B"],
      checked: view.ripples.get,
      run: () => view.ripples.set(!view.ripples.get()),
    },
  ];
  commands.add(
    ...own.map((command): Command => ({ ...command, group: "Edit" })),
    ...steppingCommands(view),
    ...nudgingCommands(view),
  );
}
