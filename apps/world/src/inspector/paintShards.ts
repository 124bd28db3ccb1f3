import { themeColour } from "studio/app/layout";
import { groundAt, leftOf, type Sight, topOf } from "./camera";
import { colourOfNode } from "./legend";
import type { Cluster } from "./operator";
import { nodeTitle, shardOf, squareAt, startOf } from "./shards";

type Context = CanvasRenderingContext2D;

/** The part of a square that is on the map, in pixels, and the nodes that hold it and two of its neighbours. */
export interface Tile {
  left: number;
  top: number;
  width: number;
  height: number;
  node: string;
  nodeToLeft: string;
  nodeAbove: string;
}

/** Smaller squares are too many to draw, and would tell nothing. */
const leastSquarePx = 10;
const [labelWidthPx, labelHeightPx, labelInsetPx] = [64, 28, 10];
const marginPx = 2;

export function tilesIn(sight: Sight, cluster: Cluster): Tile[] {
  if (!(cluster.shard_m * sight.pxPerM >= leastSquarePx)) return [];
  const spans = (fromM: number, sizePx: number, pxOf: (sight: Sight, metres: number) => number) => {
    const edge = (square: number): number =>
      Math.round(Math.min(Math.max(pxOf(sight, startOf(cluster, square)), -marginPx), sizePx + marginPx));
    const first = squareAt(cluster, fromM);
    const length = squareAt(cluster, fromM + sizePx / sight.pxPerM) - first + 1;
    return Array.from({ length }, (_, index) => {
      const square = first + index;
      return { square, start: edge(square), size: edge(square + 1) - edge(square) };
    });
  };
  const corner = groundAt(sight, 0, 0);
  const columns = spans(corner.x, sight.width, leftOf);
  return spans(corner.z, sight.height, topOf).flatMap((row) =>
    columns.map((column) => ({
      left: column.start,
      top: row.start,
      width: column.size,
      height: row.size,
      node: shardOf(cluster, column.square, row.square).node,
      nodeToLeft: shardOf(cluster, column.square - 1, row.square).node,
      nodeAbove: shardOf(cluster, column.square, row.square - 1).node,
    })),
  );
}

function paintEdges(context: Context, tiles: Tile[], colour: string, areBorders: boolean): void {
  context.fillStyle = themeColour(colour);
  for (const { left, top, width, height, node, nodeToLeft, nodeAbove } of tiles) {
    if ((node !== nodeToLeft) === areBorders) context.fillRect(left, top, 1, height + 1);
    if ((node !== nodeAbove) === areBorders) context.fillRect(left, top, width + 1, 1);
  }
}

/** In the upper left corners of what each node holds. */
export function paintNodeNames(context: Context, tiles: Tile[]): void {
  context.font = `600 11px ${getComputedStyle(document.body).fontFamily}`;
  context.textBaseline = "top";
  context.fillStyle = themeColour("--muted");
  context.strokeStyle = themeColour("--sunken");
  context.lineJoin = "round";
  context.lineWidth = 3;
  for (const { left, top, width, height, node, nodeToLeft, nodeAbove } of tiles) {
    const isCorner =
      (node !== nodeToLeft || left < labelWidthPx) && (node !== nodeAbove || top < labelHeightPx);
    if (!isCorner || width < labelWidthPx + marginPx || height < labelHeightPx + marginPx) continue;
    const label = [
      nodeTitle(node),
      left + labelInsetPx,
      top + labelInsetPx,
      width - 2 * labelInsetPx,
    ] as const;
    context.strokeText(...label);
    context.fillText(...label);
  }
}

/** Tints each shard by the node that holds it. */
export function paintShards(context: Context, tiles: Tile[]): void {
  context.globalAlpha = 0.13;
  for (const owner of new Set(tiles.map(({ node }) => node))) {
    context.fillStyle = colourOfNode(owner);
    for (const { left, top, width, height, node } of tiles)
      if (node === owner) context.fillRect(left, top, width, height);
  }
  context.globalAlpha = 0.2;
  paintEdges(context, tiles, "--faint", false);
  context.globalAlpha = 1;
  paintEdges(context, tiles, "--faint", true);
}
