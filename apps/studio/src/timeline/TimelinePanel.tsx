import "./timeline.css";
import { type MouseEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { useStudio } from "../app/studio";
import { Menu, type MenuItem } from "../ui/Menu";
import { BarField, EmptyHint, RemarkBubble } from "./CanvasOverlays";
import { ChannelList } from "./curves/ChannelList";
import { Surface } from "./surface";
import { Toolbar } from "./Toolbar";
import { TrackHeaders } from "./tracks/TrackHeaders";

const menuCommands = [
  "edit.cut",
  "edit.copy",
  "edit.paste",
  "edit.duplicate",
  "edit.delete",
  "edit.stretch",
  "edit.easing",
  "timeline.repeat-selection",
  "edit.select-all",
  "view.fit",
];

export function TimelinePanel({ mode }: { mode: "timeline" | "curves" }): ReactNode {
  const studio = useStudio();
  const { commands, view } = studio;
  const canvas = useRef<HTMLCanvasElement>(null);
  const body = useRef<HTMLDivElement>(null);
  const surface = useRef<Surface>(null);
  const [menu, setMenu] = useState<{ items: MenuItem[]; at: { x: number; y: number } } | null>(null);
  useLayoutEffect(() => {
    if (!canvas.current || !body.current) return;
    const opened = new Surface(studio, canvas.current, body.current);
    surface.current = opened;
    return () => opened.close();
  }, [studio]);

  const openMenu = (event: MouseEvent): void => {
    event.preventDefault();
    view.gestures.cancel();
    // From the keyboard, it is about the selection and not about a place.
    const own =
      event.button === 2 || event.ctrlKey
        ? (surface.current?.menuAt(view.pointerOf(event.nativeEvent)) ?? [])
        : [];
    const general = menuCommands
      .flatMap((id) => commands.find(id) ?? [])
      .map((command) => commands.menuItemOf(command));
    setMenu({ items: [...own, ...general], at: { x: event.clientX, y: event.clientY } });
  };
  const showsCurves = mode === "curves";
  return (
    <div className="timeline">
      <Toolbar showsCurves={showsCurves} />
      <div ref={body} className="timeline-body">
        {showsCurves ? <ChannelList /> : <TrackHeaders />}
        <div className="timeline-canvas">
          <canvas
            ref={canvas}
            tabIndex={0}
            aria-label={showsCurves ? "Curves" : "Preview area"}
            aria-description="The arrow keys step between items. Press ? for all the keys."
            onContextMenu={openMenu}
          />
          <EmptyHint showsCurves={showsCurves} />
          <BarField />
          <RemarkBubble />
        </div>
      </div>
      {menu && <Menu {...menu} onClose={() => setMenu(null)} />}
    </div>
  );
}
