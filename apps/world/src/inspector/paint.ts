import { themeColour } from "studio/app/layout";
import { gridStepM, groundAt, leftOf, type Sight, topOf } from "./camera";
import type { Group } from "./legend";
import type { Cluster, Mark, Shape } from "./operator";
import { paintNodeNames, paintShards, tilesIn } from "./paintShards";

export interface Scene {
  sight: Sight;
  groups: Group[];
  queries: { shapes: Shape[]; colour: string; isSelected: boolean }[];
  /** If its shards are to be shown. */
  cluster?: Cluster;
  selected?: Mark;
  hovered?: Mark;
  /** Entities that this worker does not move are dimmed. */
  mover?: string;
}

type Context = CanvasRenderingContext2D;

const fullTurn = 2 * Math.PI;
/** More in sight than this are drawn as small squares, which is several times faster. */
const mostDiscs = 1500;
const discRadiusPx = 4;
const squarePx = 3;
const marginPx = 8;
/** More shards than this are a grid of their own, which a second would only confuse. */
const mostTilesOverGrid = 9;

function paintGrid(context: Context, sight: Sight): void {
  const { width, height } = sight;
  const step = gridStepM(sight);
  const [first, last] = [groundAt(sight, 0, 0), groundAt(sight, width, height)];
  const [minor, axis] = [themeColour("--line"), themeColour("--line-strong")];
  for (let line = Math.ceil(first.x / step); line * step <= last.x; line++) {
    context.fillStyle = line === 0 ? axis : minor;
    context.fillRect(Math.round(leftOf(sight, line * step)), 0, 1, height);
  }
  for (let line = Math.ceil(first.z / step); line * step <= last.z; line++) {
    context.fillStyle = line === 0 ? axis : minor;
    context.fillRect(0, Math.round(topOf(sight, line * step)), width, 1);
  }
}

/** What is endless, or too large for a canvas, stops just outside the map. */
function traceShape(context: Context, sight: Sight, { kind, center, reach }: Shape): void {
  const { width, height, pxPerM } = sight;
  const [left, top] = [leftOf(sight, center[0]), topOf(sight, center[2])];
  const reachPx = (metres: number | null): number => (metres ?? Number.POSITIVE_INFINITY) * pxPerM;
  const [across, down] = [reachPx(reach[0]), reachPx(reach[2])];
  context.beginPath();
  if (kind === "box") {
    const within = (px: number, size: number): number => Math.min(Math.max(px, -marginPx), size + marginPx);
    const [x, y] = [within(left - across, width), within(top - down, height)];
    context.rect(x, y, within(left + across, width) - x, within(top + down, height) - y);
  } else {
    const farthest = Math.hypot(Math.max(left, width - left), Math.max(top, height - top));
    context.arc(left, top, Math.min(across, farthest + marginPx), 0, fullTurn);
  }
}

function paintQueries(context: Context, { sight, queries }: Scene): void {
  for (const { shapes, colour, isSelected } of queries) {
    context.strokeStyle = context.fillStyle = colour;
    context.lineWidth = isSelected ? 1.5 : 1;
    for (const shape of shapes) {
      traceShape(context, sight, shape);
      context.globalAlpha = isSelected ? 1 : 0.55;
      context.stroke();
      context.globalAlpha = 0.08;
      if (isSelected) context.fill();
    }
  }
  context.globalAlpha = 1;
}

function isInSight(sight: Sight, mark: Mark): boolean {
  return (
    Math.abs(mark.x - sight.x) * sight.pxPerM <= sight.width / 2 + marginPx &&
    Math.abs(mark.z - sight.z) * sight.pxPerM <= sight.height / 2 + marginPx
  );
}

function paintMarks(context: Context, { sight, groups, mover }: Scene): void {
  // The rare are drawn over the common.
  const layers = groups
    .filter((group) => group.isShown)
    .map(({ colour, marks }) => ({ colour, marks: marks.filter((mark) => isInSight(sight, mark)) }))
    .sort((a, b) => b.marks.length - a.marks.length);
  const areDiscs = layers.reduce((count, { marks }) => count + marks.length, 0) <= mostDiscs;
  for (const { colour, marks } of layers) {
    context.fillStyle = colour;
    for (const mark of marks) {
      const [left, top] = [leftOf(sight, mark.x), topOf(sight, mark.z)];
      if (mover !== undefined) context.globalAlpha = mark.mover === mover ? 1 : 0.3;
      if (areDiscs) {
        context.beginPath();
        context.arc(left, top, discRadiusPx, 0, fullTurn);
        context.fill();
      } else {
        context.fillRect(Math.round(left - squarePx / 2), Math.round(top - squarePx / 2), squarePx, squarePx);
      }
    }
  }
  context.globalAlpha = 1;
}

function paintRing(context: Context, sight: Sight, mark: Mark, colour: string): void {
  context.strokeStyle = themeColour(colour);
  context.lineWidth = 2;
  context.beginPath();
  context.arc(leftOf(sight, mark.x), topOf(sight, mark.z), 2 * discRadiusPx, 0, fullTurn);
  context.stroke();
}

export function paintMap(canvas: HTMLCanvasElement, scene: Scene): void {
  const { sight, selected, hovered } = scene;
  const [width, height] = [
    Math.round(sight.width * devicePixelRatio),
    Math.round(sight.height * devicePixelRatio),
  ];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  if (!context) return;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, sight.width, sight.height);
  const tiles = scene.cluster ? tilesIn(sight, scene.cluster) : [];
  if (tiles.length <= mostTilesOverGrid) paintGrid(context, sight);
  paintShards(context, tiles);
  paintQueries(context, scene);
  paintMarks(context, scene);
  paintNodeNames(context, tiles);
  if (hovered) paintRing(context, sight, hovered, "--faint");
  if (selected) paintRing(context, sight, selected, "--text");
}
