import { type KeyboardEvent, type PointerEvent, type ReactNode, useLayoutEffect, useRef } from "react";
import { useStudio } from "../app/studio";
import { captureAndFollow } from "../ui/follow";
import { useStore } from "../ui/store";
import { arrowStep } from "./arrowStep";
import { screenPixels } from "./flatPictures";
import type { FaceHandle } from "./posing";

/** The robot's screen, large, with the handles of one tool on it. */
export function FaceEditor({ tool }: { tool: string }): ReactNode {
  const { core, stage, transport } = useStudio();
  const { posing } = stage;
  useStore(transport.frame);
  useStore(posing.revision);
  useStore(stage.eyeColour);
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() =>
    canvas.current?.getContext("2d")?.putImageData(screenPixels(core, stage.eyeColour), 0, 0),
  );

  const { screen, face } = posing.handles();
  const [width, height] = screen;
  const shown = [...face.entries()].filter(([, handle]) => handle.tool === tool);

  const grab = (index: number) => (event: PointerEvent) => {
    const scale = width / (canvas.current?.clientWidth ?? width);
    posing.begin();
    captureAndFollow(event, {
      move: ([x, y]) => posing.dragFace(index, [x * scale, y * scale]),
      end: () => posing.end(),
      cancel: () => posing.cancel(),
    });
  };
  const press = (index: number) => (event: KeyboardEvent) => {
    const step = arrowStep(event);
    if (!step) return;
    posing.begin();
    posing.dragFace(index, step);
    posing.end();
  };
  const guideOf = ([index, { name, role, guide }]: [number, FaceHandle]): ReactNode => (
    <polyline
      key={name}
      className={role}
      points={guide.join(" ")}
      onPointerDown={role === "move" ? grab(index) : undefined}
    />
  );
  return (
    <div className="face-editor">
      <div className="face-screen" style={{ width: `min(100cqw, ${(100 * width) / height}cqh)` }}>
        <canvas
          ref={canvas}
          className="pixels"
          width={width}
          height={height}
          role="img"
          aria-label="Vector’s screen"
        />
        <div className="handles">
          <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
            {shown.map(guideOf)}
          </svg>
          {shown.map(([index, { name, role, place }]) => (
            <button
              key={name}
              type="button"
              className={`handle ${role}`}
              aria-label={name}
              aria-description="Drag it, or press the arrow keys."
              title={name}
              style={{ left: `${(100 * place[0]) / width}%`, top: `${(100 * place[1]) / height}%` }}
              onPointerDown={grab(index)}
              onKeyDown={press(index)}
            />
          ))}
        </div>
      </div>
    </div>
  );
}
