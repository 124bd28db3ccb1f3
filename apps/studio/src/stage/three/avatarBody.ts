import { MToonMaterial } from "@pixiv/three-vrm";
import { Group, Light } from "three";
import { materialsOf, meshesByNode, meshesIn } from "troupe-js/three/meshes";
import { finishFloats, Wardrobe } from "troupe-js/three/wardrobe";
import type { AvatarFile } from "./avatarFile";
import { type Surroundings, surround } from "./lighting";
import { disposeMaterial, place } from "./set";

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
    this.weights = meshesByNode(file.nodes).map((meshes) =>
      meshes.map((mesh) => mesh.morphTargetInfluences ?? []),
    );
    file.root.traverse((object) => {
      object.frustumCulled = false;
      if (object instanceof Light) object.intensity = 0;
    });

    this.root.add(file.root).quaternion.fromArray(file.stance.facing).normalize();
    const worn = meshesIn(file.root).flatMap(materialsOf);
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
    for (const index of this.file.materials.keys()) {
      const finish = floats.subarray(at, at + finishFloats);
      at += finishFloats;
      this.wardrobe.dress(index, finish, floats[at++] ?? -1, floats[at++] ?? index);
    }
  }

  /** Its geometry goes with its scene. */
  dispose(): void {
    this.wardrobe.materials.forEach(disposeMaterial);
    for (const texture of this.file.textures) {
      texture?.dispose();
      if (texture?.image instanceof ImageBitmap) texture.image.close();
    }
  }
}
