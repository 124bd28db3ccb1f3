import type { KeyboardEvent, PointerEvent, ReactNode } from "react";
import { useStudio } from "../app/studio";
import { captureAndFollow } from "../ui/follow";
import { useStore } from "../ui/store";
import { arrowStep } from "./arrowStep";
import type { MotorHandle } from "./posing";
import type { Camera3d } from "./three/theatre";

function Knob({
  handle,
  index,
  camera,
}: {
  handle: MotorHandle;
  index: number;
  camera: Camera3d;
}): ReactNode {
  const { posing } = useStudio().stage;
  const { name, unit, value, min, max } = handle;
  const [x, y] = camera.project(handle.place);

  const grab = (event: PointerEvent<HTMLElement>): void => {
    const { clientWidth = 1, clientHeight = 1 } = event.currentTarget.parentElement ?? {};
    posing.begin();
    captureAndFollow(event, {
      move: ([across, down]) =>
        posing.dragMotor(index, camera.sightAt([x + across / clientWidth, y + down / clientHeight])),
      end: () => posing.end(),
      cancel: () => posing.cancel(),
    });
  };
  const press = (event: KeyboardEvent): void => {
    const step = arrowStep(event);
    const wanted = step ? value + step[0] - step[1] : { Home: min, End: max }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    posing.begin();
    posing.dragMotor(index, { value: wanted });
    posing.end();
  };
  return (
    <div
      className="handle motor"
      role="slider"
      tabIndex={0}
      aria-label={name}
      aria-orientation="vertical"
      aria-valuenow={value}
      aria-valuemin={min}
      aria-valuemax={max}
      aria-valuetext={`${value}${unit}`}
      style={{ left: `${100 * x}%`, top: `${100 * y}%` }}
      onPointerDown={grab}
      onKeyDown={press}
    >
      <span>{`${name} ${value}${unit}`}</span>
    </div>
  );
}

/** The handles of the head and the lift, over the 3D robot. */
export function MotorHandles({ camera }: { camera: Camera3d }): ReactNode {
  const { stage } = useStudio();
  useStore(stage.drawn);
  useStore(stage.posing.revision);
  const { motors } = stage.posing.handles();
  return (
    <div className="handles">
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        {motors.map(({ name, guide }) => (
          <polyline key={name} points={guide.map((point) => camera.project(point)).join(" ")} />
        ))}
      </svg>
      {motors.map((handle, index) => (
        <Knob key={handle.name} handle={handle} index={index} camera={camera} />
      ))}
    </div>
  );
}
