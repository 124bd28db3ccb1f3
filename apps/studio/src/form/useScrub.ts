import { type ComponentProps, type PointerEvent, useState } from "react";
import { captureAndFollow } from "../ui/follow";
import { tidy } from "../ui/NumberInput";
import { type FormTarget, type LeafField, type Path, titleOf } from "./field";

/** What one pixel of a drag, or one press of an arrow key, adds. */
export function stepOf(field: LeafField): number {
  const isCoarse =
    field.kind === "integer" || titleOf(field).unit !== undefined || Math.abs(Number(field.value)) > 4;
  return isCoarse ? 1 : 0.01;
}

/** Dragging a number's title changes it, as one gesture. `value` is the number during the drag. */
export function useScrub(
  field: LeafField,
  { gesture }: FormTarget,
  path: Path,
): { value?: number; handle?: ComponentProps<"span"> } {
  const [value, setValue] = useState<number>();
  const from = field.value;
  if (!gesture || typeof from !== "number" || field.set === false) return {};

  const onPointerDown = (down: PointerEvent<HTMLElement>): void => {
    if (down.button !== 0) return;
    captureAndFollow(down, {
      move([across], { shiftKey }) {
        const next = tidy(from + Math.round(across) * stepOf(field) * (shiftKey ? 10 : 1));
        if (gesture.preview(path, next)) setValue(next);
      },
      end() {
        setValue(undefined);
        gesture.commit(path);
      },
      cancel() {
        setValue(undefined);
        gesture.cancel();
      },
    });
  };
  return { value, handle: { className: "scrub", onPointerDown } };
}
