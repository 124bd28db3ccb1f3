import { BoxIcon, CircleAlertIcon, UserRoundIcon } from "lucide-react";
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
} from "react";
import { useStudio } from "../app/studio";
import { DiagnosticLine } from "../ui/DiagnosticLine";
import { Empty } from "../ui/Empty";
import { captureAndFollow } from "../ui/follow";
import { useStore } from "../ui/store";
import { arrowStep } from "./arrowStep";
import { MotorHandles } from "./MotorHandles";
import type { Point } from "./posing";
import type { Showing } from "./stage";

const radiansPerPixel = 0.008;
const radiansPerKey = 0.1;
const zoomKeys: Record<string, number> = { "+": 1.2, "=": 1.2, "-": 1 / 1.2 };

function Message({ showing }: { showing: Showing }): ReactNode {
  switch (showing.state) {
    case "loading":
      return <p className="stage-loading">Setting the stage…</p>;
    case "no model":
      return (
        <Empty icon={UserRoundIcon} title="This character has no model to draw">
          Name one in its file, or pick another character.
        </Empty>
      );
    case "no webgl":
      return (
        <Empty icon={BoxIcon} title="This browser has no WebGL, which a 3D avatar needs">
          The score still plays, and the puppet and Vector’s screen can show it.
        </Empty>
      );
    case "failed":
      return (
        <Empty icon={CircleAlertIcon} title="This character cannot be drawn">
          <DiagnosticLine item={showing.fault} />
        </Empty>
      );
    case "ready":
      return showing.lacksWebGl && <p className="stage-badge">No WebGL, so only the screen is shown</p>;
  }
}

/** The stage's picture, round which the camera can be swung. */
export function Viewport(): ReactNode {
  const { stage, cast } = useStudio();
  const { orbit } = stage;
  const showing = useStore(stage.showing);
  const { name } = useStore(cast.actor);
  const isPosing = useStore(stage.posing.active);
  const isRecording = useStore(stage.recorder.recording);
  const frame = useRef<HTMLDivElement>(null);
  const canvas = showing.state === "ready" ? showing.picture.canvas : null;
  const camera = showing.state === "ready" ? showing.camera : undefined;

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const scale = Math.min(devicePixelRatio, 2);
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      stage.setRoom({ width: Math.round(width * scale), height: Math.round(height * scale) });
    });
    if (frame.current) observer.observe(frame.current);
    return () => {
      observer.disconnect();
      stage.setRoom(null);
    };
  }, [stage]);
  useLayoutEffect(() => frame.current?.replaceChildren(...(canvas ? [canvas] : [])), [canvas]);

  const grab = (event: PointerEvent): void => {
    let last: Point = [0, 0];
    captureAndFollow(event, {
      move([x, y]) {
        orbit.swing((last[0] - x) * radiansPerPixel, (y - last[1]) * radiansPerPixel);
        last = [x, y];
      },
    });
  };
  const press = (event: KeyboardEvent): void => {
    const step = event.currentTarget.matches(":focus-visible") ? arrowStep(event) : null;
    if (step) orbit.swing(step[0] * radiansPerKey, -step[1] * radiansPerKey);
    const factor = zoomKeys[event.key];
    if (!factor || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    orbit.zoom(factor);
  };
  const steering = camera && {
    tabIndex: 0,
    "aria-description": "Drag or press the arrow keys to orbit. Scroll or press plus and minus to zoom.",
    onPointerDown: grab,
    onKeyDown: press,
    onWheel: ({ deltaY }: { deltaY: number }) => orbit.zoom(Math.exp(-deltaY / 700)),
    onDoubleClick: () => orbit.reset(),
  };
  return (
    <div className="viewport" aria-busy={showing.state === "loading"}>
      <div ref={frame} className="picture" role="img" aria-label={`${name} on the stage`} {...steering} />
      {isPosing && camera && <MotorHandles camera={camera} />}
      <div className="stage-message" role="status">
        <Message showing={showing} />
        {isRecording && <p className="stage-badge recording">Recording</p>}
      </div>
    </div>
  );
}
