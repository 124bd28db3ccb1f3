import { MToonMaterial } from "@pixiv/three-vrm";
import {
  AmbientLight,
  CanvasTexture,
  Group,
  Light,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  Scene,
  SRGBColorSpace,
  type Texture,
  Vector3,
} from "three";
import { themeColour } from "../../app/layout";
import type { Studio } from "../../app/studio";
import type { Actor } from "../../cast/cast";
import type { Store } from "../../ui/store";
import type { Point3 } from "../posing";
import { type AvatarFile, loadAvatarFile } from "./avatarFile";
import { lamp, type Surroundings, surround } from "./lighting";
import { disposeScene, meshesIn, place, type Shot, type StageSet } from "./set";
import { Wardrobe } from "./wardrobe";

interface Camera {
  position: Point3;
  target: Point3;
  field_of_view_deg: number;
}

const room: Surroundings = {
  sky: [0.6, 0.61, 0.66],
  horizon: [0.46, 0.45, 0.45],
  ground: [0.32, 0.28, 0.26],
};

/** `reach` is the radius of the fade, as a share of the texture's width. */
function glow(middle: string, rim: string, reach: number): Texture {
  const side = 256;
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = canvas.getContext("2d");
  if (context) {
    const fade = context.createRadialGradient(side / 2, side / 2, 0, side / 2, side / 2, side * reach);
    fade.addColorStop(0, middle);
    fade.addColorStop(1, rim);
    context.fillStyle = fade;
    context.fillRect(0, 0, side, side);
  }
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}

/** A glTF or VRM avatar in soft light. Its own springs and constraints do not run, so that seeking equals playing. */
export class AvatarSet implements StageSet {
  readonly scene = new Scene();
  private readonly world = new Group();
  private readonly backdrop = glow(themeColour("--portrait-middle"), themeColour("--portrait-rim"), 0.7);
  private readonly wardrobe: Wardrobe;
  /** For each node, its meshes' weights. */
  private readonly weights: number[][][];

  static async load(studio: Studio, actor: Actor, closeUp: Store<boolean>): Promise<AvatarSet> {
    return new AvatarSet(studio, actor, closeUp, await loadAvatarFile(studio, actor));
  }

  private constructor(
    private readonly studio: Studio,
    private readonly actor: Actor,
    private readonly closeUp: Store<boolean>,
    private readonly file: AvatarFile,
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

    const turned = new Group().add(file.root);
    turned.quaternion.fromArray(file.stance.facing).normalize();
    this.scene.add(this.world.add(turned));
    this.scene.background = this.backdrop;
    this.light();
    this.ground();
  }

  pose(): Shot {
    const { value: camera, bytes } = this.studio.core.request<Camera>("stage.avatar_pose", {
      model_revision: this.actor.model_revision,
      whole: !this.closeUp.get(),
    });
    const floats = new Float32Array(bytes.buffer);
    let at = 0;
    for (const [index, node] of this.file.nodes.entries()) {
      at = place(node, floats, at);
      const shapes = floats.subarray(at, at + (this.file.stance.shape_counts[index] ?? 0));
      for (const weights of this.weights[index] ?? [])
        Object.assign(weights, shapes.subarray(0, weights.length));
      at += shapes.length;
    }
    this.wardrobe.dress(floats.subarray(at));
    this.world.position.fromArray(camera.target).negate();
    return {
      offset: new Vector3(...camera.position).add(this.world.position),
      fieldOfViewDeg: camera.field_of_view_deg,
      aspect: 1,
    };
  }

  dispose(): void {
    disposeScene(this.scene);
    this.wardrobe.dispose();
    this.backdrop.dispose();
  }

  // No lamp casts shadows, which would hide eyes under a fringe or a brim.
  private light(): void {
    this.scene.add(lamp([-0.45, 0.42, 0.8], [0.7, 0.66, 0.6]));
    const worn = meshesIn(this.file.root).flatMap((mesh) => mesh.material);
    for (const material of [...this.file.materials, ...worn]) surround(material, room);
    // A toon takes no light from its surroundings, and a second lamp would wash it out.
    const isToon = worn.some((material) => material instanceof MToonMaterial);
    this.scene.add(
      isToon ? new AmbientLight(0xffffff, 0.33 * Math.PI) : lamp([0.7, 0.45, -0.6], [0.45, 0.48, 0.55]),
    );
  }

  private ground(): void {
    const { ground, size } = this.file.stance;
    if (ground === null) return;
    const shadow = new Mesh(
      new PlaneGeometry(size / 2, size / 2),
      new MeshBasicMaterial({ map: glow("#000a", "#0000", 0.5), transparent: true, depthWrite: false }),
    );
    this.world.add(shadow.translateY(ground).rotateX(-Math.PI / 2));
  }
}
