import type { Command } from "../../app/commands";
import type { Studio } from "../../app/studio";
import type { TimelineView } from "../view";

const zoomFactor = 1.5;
const pageShare = 0.75;

export function addViewCommands({ commands, transport }: Studio, view: TimelineView): void {
  // About the cursor, if that is in sight.
  const zoom = (factor: number) => (): void => {
    const { axis } = view.sheet;
    const x = axis.x(transport.cursor.get().written_ms);
    axis.zoom(factor, x >= 0 && x <= axis.widthPx ? x : axis.widthPx / 2);
  };
  const across = (sign: number) => () => view.sheet.axis.scrollBy(sign * pageShare * view.sheet.axis.widthPx);
  const down = (sign: number) => () =>
    view.sheet.scrollDown(sign * pageShare * (view.height - view.barHeight.get()));
  const own: Omit<Command, "group">[] = [
    { id: "view.zoom-in", label: "Zoom in", keys: ["+", "="], run: zoom(zoomFactor) },
    { id: "view.zoom-out", label: "Zoom out", keys: ["-"], run: zoom(1 / zoomFactor) },
    { id: "view.fit", label: "Zoom to fit", keys: ["F"], run: () => view.sheet.fit(true) },
    {
      id: "view.fit-all",
      label: "Zoom to fit everything",
      keys: ["Shift+F"],
      run: () => view.sheet.fit(false),
    },
    { id: "view.page-up", label: "Scroll up", keys: ["PageUp"], minor: true, run: down(-1) },
    { id: "view.page-down", label: "Scroll down", keys: ["PageDown"], minor: true, run: down(1) },
    { id: "view.page-back", label: "Scroll back", keys: ["Shift+PageUp"], minor: true, run: across(-1) },
    { id: "view.page-on", label: "Scroll on", keys: ["Shift+PageDown"], minor: true, run: across(1) },
  ];
  commands.add(...own.map((command): Command => ({ ...command, group: "View" })));
}
