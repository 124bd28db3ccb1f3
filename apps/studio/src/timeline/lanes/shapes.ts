import type { TrackType } from "../../editor/outline";
import { clamp } from "../axis";
import { lanePx, type Mark } from "./marks";

// Where a lane's marks and handles lie, for both painting and pointing. A y is from the lane's top.

export type Shape = "key" | "launch" | "bar" | "pin" | "media";

export const shapes: Record<TrackType, Shape> = {
  curve: "key",
  launch: "launch",
  move: "bar",
  drive: "bar",
  turn: "bar",
  record_heading: "pin",
  event: "pin",
  sound: "pin",
  sprite: "pin",
  flipbook: "pin",
  media: "media",
};

export const insetPx = 3;
export const barPx = lanePx - 2 * insetPx - 1;
export const keyRadiusPx = 5;
export const narrowestPx = 3;

export function levelY(strength: number): number {
  return insetPx + barPx * (1 - clamp(strength, 0, 1));
}

/** The tip of a selected launch's blue arrow. One that runs out of sight has it at the canvas's edge. */
export function arrowOf(mark: Mark, widthPx: number): { x: number; y: number } | undefined {
  if (!mark.isSelected || mark.fullMagnitude === 0 || mark.left > widthPx) return undefined;
  const right = Math.max(mark.right, mark.left + narrowestPx);
  return {
    x: (right > widthPx ? Math.max(mark.left, widthPx - 28) : right) + 3,
    y: clamp(levelY(Math.abs(mark.magnitude) / mark.fullMagnitude), 6, lanePx - 6),
  };
}

export type Part = "body" | "duration" | "magnitude";

/** `labelPx` is the width of a pin's label. What is painted last is found first. */
export function partAt(
  marks: Mark[],
  shape: Shape,
  point: { x: number; y: number },
  widthPx: number,
  labelPx: (mark: Mark) => number,
): { mark: Mark; part: Part } | undefined {
  const { x, y } = point;
  const reachPx = shape === "key" || shape === "pin" ? keyRadiusPx + 2 : 2;
  const isOnArrow = (mark: Mark): boolean => {
    const arrow = arrowOf(mark, widthPx);
    return arrow !== undefined && x > arrow.x && x < arrow.x + 12 && Math.abs(y - arrow.y) < 7;
  };
  const isOnEdge = ({ isResizable, left, right }: Mark): boolean =>
    isResizable && x <= right + 3 && x >= Math.max(right - 5, left + Math.max(reachPx, narrowestPx));
  const distance = ({ left, right }: Mark): number => Math.max(left - x, x - Math.max(right, left + 1), 0);

  const arrowed = marks.findLast(isOnArrow);
  if (arrowed) return { mark: arrowed, part: "magnitude" };
  const edged = marks.findLast(
    (mark) => isOnEdge(mark) && (mark.isSelected || (shape !== "key" && x <= mark.right)),
  );
  if (edged) return { mark: edged, part: "duration" };
  // Of bars that overlap, the shortest is the hardest to reach anywhere else.
  const cost = (mark: Mark): number =>
    distance(mark) + (mark.right - mark.left) / 1e5 - (mark.isSelected ? 1e-6 : 0);
  const near = marks.filter((mark) => distance(mark) <= reachPx).sort((a, b) => cost(a) - cost(b))[0];
  const mark =
    near ?? marks.findLast((each) => shape === "pin" && x > each.left && x < each.left + labelPx(each));
  return mark && { mark, part: "body" };
}
