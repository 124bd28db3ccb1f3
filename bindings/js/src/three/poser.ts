import type { Object3D, Quaternion, Vector3 } from "three";
import type { Address, Functions } from "../core/functions.js";
import { meshesByNode } from "./meshes.js";
import type { Model, NodeDescription } from "./model.js";
import { MorphOverlay, rebaseTurn, rebaseVector, TransformOverlay } from "./overlay.js";
import { finishFloats, Wardrobe } from "./wardrobe.js";

type Overlay = TransformOverlay<Vector3> | TransformOverlay<Quaternion>;

/** The structs of the core's pose: their sizes and their members' places, in four-byte words. */
const nodePose = { size: 12, moves: 1, parts: [2, 5, 9] };
const morphPose = { size: 3, morph: 1, weight: 2 };
const materialPose = { size: 14, shown: 1, texture: 2, finish: 3 };

const untransformed = { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

function overlaysOf(node: Object3D, description: NodeDescription = {}): Overlay[] {
  // A node with a matrix cannot be animated, so it is still at rest.
  const rest: NodeDescription = description.matrix ? {} : { ...untransformed, ...description };
  return [
    new TransformOverlay(node.position, rest.translation, rebaseVector),
    new TransformOverlay(node.quaternion, rest.rotation, rebaseTurn),
    new TransformOverlay(node.scale, rest.scale, rebaseVector),
  ];
}

/** Writes a performer's pose into a model. It touches only what the performer moves. */
export class Poser {
  /** For each node: its translation, rotation and scale. */
  private readonly transforms: Overlay[][];
  /** For each node and morph target: one for each of the node's meshes. */
  private readonly morphs: MorphOverlay[][][];
  private readonly wardrobe: Wardrobe;
  private whole = new Int32Array();
  private floats = new Float32Array();

  constructor(
    private readonly api: Functions,
    model: Model,
  ) {
    const { nodes = [], meshes = [] } = model.description;
    this.transforms = model.nodes.map((node, index) => overlaysOf(node, nodes[index]));
    this.morphs = meshesByNode(model.nodes).map((parts, index) => {
      const rests = nodes[index]?.weights ?? meshes[nodes[index]?.mesh ?? -1]?.weights;
      const length = Math.max(0, ...parts.map((mesh) => mesh.morphTargetInfluences?.length ?? 0));
      return Array.from({ length }, (_, morph) =>
        parts.map((mesh) => new MorphOverlay(mesh, morph, rests?.[morph] ?? 0)),
      );
    });
    this.wardrobe = new Wardrobe(model);
  }

  /** From a performer that plays the idle loop and nothing else. */
  noteIdle(performer: Address): void {
    this.eachTransform(performer, (overlay, at) => overlay.idle.fromArray(this.floats, at));
  }

  write(performer: Address): void {
    const { api } = this;
    this.eachTransform(performer, (overlay, at) => overlay.write(this.floats, at));
    this.each(api.troupe_pose_morphs(performer), api.troupe_pose_morph_count(performer), morphPose, (at) => {
      for (const overlay of this.morphs[this.word(at)]?.[this.word(at + morphPose.morph)] ?? [])
        overlay.write(this.floats[at + morphPose.weight] ?? 0);
    });
    this.each(
      api.troupe_pose_materials(performer),
      api.troupe_pose_material_count(performer),
      materialPose,
      (at) => {
        const finish = this.floats.subarray(
          at + materialPose.finish,
          at + materialPose.finish + finishFloats,
        );
        const texture = this.word(at + materialPose.texture);
        this.wardrobe.dress(this.word(at), finish, texture, this.word(at + materialPose.shown));
      },
    );
  }

  /** Leaves the bones and morph targets as the host last had them. */
  restore(): void {
    for (const overlay of [...this.transforms.flat(), ...this.morphs.flat(2)]) overlay.restore();
  }

  private eachTransform(performer: Address, visit: (overlay: Overlay, at: number) => void): void {
    const { api } = this;
    this.each(api.troupe_pose_nodes(performer), api.troupe_pose_node_count(performer), nodePose, (at) => {
      for (const [part, offset] of nodePose.parts.entries()) {
        const overlay = this.transforms[this.word(at)]?.[part];
        if (overlay && this.word(at + nodePose.moves) & (1 << part)) visit(overlay, at + offset);
      }
    });
  }

  private each(first: Address, count: number, { size }: { size: number }, visit: (at: number) => void): void {
    // A view is emptied when the memory grows.
    if (this.whole.length === 0) {
      this.whole = new Int32Array(this.api.memory.buffer);
      this.floats = new Float32Array(this.api.memory.buffer);
    }
    for (let i = 0; i < count; i++) visit(first / 4 + i * size);
  }

  private word(at: number): number {
    return this.whole[at] ?? -1;
  }
}
