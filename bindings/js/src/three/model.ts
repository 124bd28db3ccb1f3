import type { Object3D } from "three";
import type { Clothes } from "./wardrobe.js";

/** A node as glTF has it, in the avatar's resting pose. */
export interface NodeDescription {
  name?: string;
  matrix?: number[];
  translation?: number[];
  rotation?: number[];
  scale?: number[];
  children?: number[];
  mesh?: number;
  weights?: number[];
}

/** An avatar in three.js, with the glTF that tells the core of it. */
export interface Model extends Clothes {
  description: { nodes?: NodeDescription[]; meshes?: { weights?: number[] }[] };
  /** By the description's indexes. */
  nodes: Object3D[];
  /** Whether the description has it turned half round from the way that it stands in `root`. */
  isTurned: boolean;
}
