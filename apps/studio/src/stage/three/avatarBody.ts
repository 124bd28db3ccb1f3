import { MToonMaterial } from "@pixiv/three-vrm";
import { Group, Light, Mesh } from "three";
import type { AvatarFile } from "./avatarFile";
import { type Surroundings, surround } from "./lighting";
import { meshesIn, place } from "./set";
import { Wardrobe } from "./wardrobe";

/** An avatar that takes on the core's poses. It faces +z, in the file's units. */
export class AvatarBody {
  readonly root = new Group();
  readonly isToon: boolean;
  private readonly wardrobe: Wardrobe;
  /** For each node, its meshes' weights. */
  private readonly weights: number[][][];

  constructor(
    private readonly file: AvatarFile,
    surroundings: Surroundings,
  ) {
    this.wardrobe = new Wardrobe(file);
    // A mesh of several primitives is a group of meshes, none of which is a node.
    const nodes = new Set(file.nodes);
    this.weights = file.nodes.map((node) =>
      [
        node,
        ...node.children.filter((child) => !nodes.has(child)).flatMap((child) => [child, ...child.children]),
      ]
        .map((mesh) => (mesh instanceof Mesh ? mesh.morphTargetInfluences : undefined))
        .filter((weights) => weights !== undefined),
    );
    file.root.traverse((object) => {
      object.frustumCulled = false;
      if (object instanceof Light) object.intensity = 0;
    });

    this.root.add(file.root).quaternion.fromArray(file.stance.facing).normalize();
    const worn = meshesIn(file.root).flatMap((mesh) => mesh.material);
    for (const material of [...file.materials, ...worn]) surround(material, surroundings);
    this.isToon = worn.some((material) => material instanceof MToonMaterial);
  }

  pose(floats: Float32Array): void {
    let at = 0;
    for (const [index, node] of this.file.nodes.entries()) {
      at = place(node, floats, at);
      const shapes = floats.subarray(at, at + (this.file.stance.shape_counts[index] ?? 0));
      for (const weights of this.weights[index] ?? [])
        Object.assign(weights, shapes.subarray(0, weights.length));
      at += shapes.length;
    }
    this.wardrobe.dress(floats.subarray(at));
  }

  /** Its geometry goes with its scene. */
  dispose(): void {
    this.wardrobe.dispose();
  }
}
