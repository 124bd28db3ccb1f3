// The ground is cut into squares, and a pattern of 16 by 16 shards repeats over those.

import type { Ground } from "./camera";
import type { Cluster, Shard } from "./operator";

const shardsAcross = 16;

/** Along either axis. The origin is in the middle of square 0. */
export const squareAt = ({ shard_m }: Cluster, metres: number): number => Math.floor(metres / shard_m + 0.5);
export const startOf = ({ shard_m }: Cluster, square: number): number => (square - 0.5) * shard_m;

export function shardOf({ shards }: Cluster, column: number, row: number): Shard & { index: number } {
  const wrapped = (square: number): number => ((square % shardsAcross) + shardsAcross) % shardsAcross;
  const index = wrapped(row) * shardsAcross + wrapped(column);
  return { node: "", load: 0, ...shards[index], index };
}

/** Opposite corners of one whole pattern, round the origin. */
export function patternCorners(cluster: Cluster): Ground[] {
  return [-shardsAcross / 2, shardsAcross / 2]
    .map((square) => startOf(cluster, square))
    .map((metres) => ({ x: metres, z: metres }));
}

export const nodeTitle = (id: string): string => (id ? `Node ${id}` : "No node");
