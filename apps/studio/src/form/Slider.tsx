import { type ReactNode, useRef } from "react";
import { tidy } from "../ui/NumberInput";
import type { FormTarget, Path } from "./field";

interface Props {
  label: string;
  value: number;
  range: [number, number];
  target: FormTarget;
  path: Path;
}

/** One drag, or one press of a key, is one gesture. */
export function Slider({ label, value, range: [least, most], target, path }: Props): ReactNode {
  const isMoving = useRef(false);
  const move = (to: number): void => {
    isMoving.current = true;
    if (target.gesture) target.gesture.preview(path, to);
    else target.set(path, to);
  };
  const end = (): void => {
    if (isMoving.current) target.gesture?.commit(path);
    isMoving.current = false;
  };
  return (
    <input
      type="range"
      className="slider"
      aria-label={label}
      min={least}
      max={most}
      step={most - least > 20 ? 0.5 : 0.01}
      value={value}
      onChange={(event) => move(tidy(event.target.valueAsNumber))}
      onPointerUp={end}
      onKeyUp={end}
      onBlur={end}
    />
  );
}
