import type { Core } from "studio/core/core";
import { Fault } from "studio/core/diagnostic";
import { loadAvatarFile } from "studio/stage/three/avatarFile";
import { glow } from "studio/stage/three/glow";
import { surround } from "studio/stage/three/lighting";
import {
  Group,
  Light,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  PolarGridHelper,
  type Ray,
  Raycaster,
  Vector3,
} from "three";
import { meshesIn } from "troupe-js/three/meshes";
import type { Model } from "../library";
import { surroundings } from "./light";

const bareSideM = 240;
const highestStepM = 0.42;
const deepestDropM = 3;
const girthM = 0.3;
const down = new Vector3(0, -1, 0);

/** The scenery, and where one can walk in it. Without a model, it is open ground. */
export class Room {
  readonly root = new Group();
  private solids: Mesh[];
  private readonly caster = new Raycaster();

  /** The open ground lies at `level`. */
  constructor(level: Vector3) {
    const paint = new MeshBasicMaterial({ map: glow("#6d7890", "#1a1f2e", 0.2) });
    const ground = new Mesh(new PlaneGeometry(bareSideM, bareSideM).rotateX(-Math.PI / 2), paint);
    const lines = new PolarGridHelper(40, 16, 10, 64, 0x7c879e, 0x7c879e).translateY(0.005);
    Object.assign(lines.material, { transparent: true, opacity: 0.25 });
    ground.position.copy(level);
    this.root.add(ground.add(lines)).updateMatrixWorld();
    this.solids = [ground];
  }

  async furnish(core: Core, model: Model): Promise<void> {
    if (model.kind !== "gltf") throw new Fault({ cause: "it is no glTF file" });
    const { root } = await loadAvatarFile({ core, which: { model: model.key }, name: "the room" }, []);
    root.traverse((object) => {
      if (object instanceof Light) object.visible = false;
    });
    this.solids = meshesIn(root);
    for (const mesh of this.solids) {
      mesh.geometry.computeBoundingBox();
      for (const material of [mesh.material].flat()) surround(material, surroundings);
    }
    this.root.clear().add(root).updateMatrixWorld();
  }

  /** How far a ray goes before it meets something, if that is within `farM`. */
  reach({ origin, direction }: Pick<Ray, "origin" | "direction">, farM: number): number | undefined {
    this.caster.set(origin, direction);
    this.caster.far = farM;
    return this.caster.intersectObjects(this.solids, false)[0]?.distance;
  }

  /** Where a level stride ends, on the floor. Undefined if there is a wall in the way, or no floor. */
  step(from: Vector3, stride: Vector3): Vector3 | undefined {
    if (stride.lengthSq() === 0) return undefined;
    const knee = from.clone().setY(from.y + highestStepM);
    const ahead = { origin: knee, direction: stride.clone().normalize() };
    if (this.reach(ahead, stride.length() + girthM) !== undefined) return undefined;
    const drop = this.reach({ origin: knee.add(stride), direction: down }, highestStepM + deepestDropM);
    return drop === undefined ? undefined : knee.setY(knee.y - drop);
  }
}
