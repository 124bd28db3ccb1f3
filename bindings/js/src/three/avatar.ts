import type { VRM } from "@pixiv/three-vrm";
import type { Object3D, Vector3 } from "three";
import type { GLTF } from "three/examples/jsm/loaders/GLTFLoader.js";
import { Actor } from "../core/actor.js";
import { compile, once } from "../core/assets.js";
import { Character, type CharacterOptions } from "../core/character.js";
import { Engine, type FileContent } from "../core/engine.js";
import { within } from "../core/errors.js";
import { newPerformer, Performer, type PerformerOptions } from "../core/performer.js";
import { Score } from "../core/score.js";
import type { Troupe } from "../core/troupe.js";
import { fileModel } from "./fileModel.js";
import type { Model } from "./model.js";
import { Poser } from "./poser.js";
import { sceneModel } from "./sceneModel.js";
import { joinUpdate } from "./vrm.js";

/** What GLTFLoader gives, three-vrm's `VRM`, or any object with bones or morph targets beneath it. */
export type AvatarSource = { scene: Object3D } | Object3D;

export interface AvatarOptions extends CharacterOptions, PerformerOptions {
  /** The whole core, in place of the avatars' small one, so as to play the clips that it bakes from any format. */
  troupe?: Troupe;
}

const loadEngine = once(async () =>
  Engine.start(await compile(new URL("../assets/avatar.wasm", import.meta.url))),
);

function vrmOf(source: AvatarSource): VRM | undefined {
  return "humanoid" in source ? (source as VRM) : ((source as GLTF).userData?.vrm ?? undefined);
}

async function modelOf(source: AvatarSource): Promise<Model> {
  if (Object(source).isObject3D !== true && Object(source).scene?.isObject3D !== true)
    throw new TypeError("Avatar.rig takes what GLTFLoader has loaded, a three-vrm VRM, or an Object3D");
  const vrm = vrmOf(source);
  if (vrm) return sceneModel(vrm.scene, vrm);
  if ("parser" in source) return fileModel(source as GLTF);
  return sceneModel("isObject3D" in source ? source : source.scene);
}

/** Makes an avatar in a three.js scene speak, emote, look about and blink. */
export class Avatar extends Actor {
  /** What the avatar lacks, and what stands in for it. */
  readonly notes: readonly string[];
  private readonly poser: Poser;
  /** Plays only the idle loop, to tell that from the rest on bones that the host animates. */
  private readonly idler: Performer;
  private readonly leaveVrm?: () => void;
  private readonly point: Vector3;
  private target: Object3D | Vector3 | null = null;
  private updatedAtMs?: number;

  private constructor(
    private readonly model: Model,
    character: Character,
    vrm: VRM | undefined,
    options: PerformerOptions,
  ) {
    const { engine } = character;
    super("avatar", engine, newPerformer(character, options), character.emotes);
    this.notes = character.notes;
    this.poser = new Poser(engine.api, model);
    this.idler = new Performer(character, { ...options, spontaneous: false });
    this.point = model.root.position.clone();
    this.leaveVrm = vrm && joinUpdate(vrm, () => this.poser.write(this.address));
  }

  /** Finds the visemes, emotes, gaze and blinks of an avatar that is already loaded. */
  static async rig(source: AvatarSource, options: AvatarOptions = {}): Promise<Avatar> {
    const model = await modelOf(source);
    const engine = options.troupe?.engine ?? (await loadEngine());
    const character = Character.make(engine, JSON.stringify(model.description), options);
    try {
      // A mouth that cannot move must not fail in silence.
      for (const note of character.notes) if (/(^|: )warning: /.test(note)) console.warn(`troupe: ${note}`);
      const seed = options.seed ?? Math.floor(Math.random() * 2 ** 32);
      return new Avatar(model, character, vrmOf(source), { ...options, seed });
    } finally {
      character.dispose();
    }
  }

  /** Call it for each frame, after any AnimationMixer. By default, the time that has really passed is used. */
  update(deltaSeconds?: number): void {
    const nowMs = performance.now();
    const passed = deltaSeconds ?? (nowMs - (this.updatedAtMs ?? nowMs)) / 1000;
    this.updatedAtMs = nowMs;
    if (this.target) this.aim(this.target);
    // A page's first frame may bear a time from just before its clock was started.
    this.makeFrame(this.nowSeconds + within(Math.max(passed, 0), "deltaSeconds", 0));
    this.idler.advance(this.nowSeconds);
    const { api, messages } = this.engine;
    for (const { address } of [this.idler, this]) {
      if (!api.troupe_pose_update(address, messages)) throw this.engine.failure();
    }
    this.poser.noteIdle(this.idler.address);
    this.poser.write(this.address);
  }

  /** Keeps its attention on an object, such as the camera, or on a point in the world. Null is straight ahead. */
  lookAt(target: Object3D | Vector3 | null): void {
    if (target) this.aim(target);
    else this.engine.api.troupe_performer_look_ahead(this.address);
    this.target = target;
  }

  /** A `.troupe` file, whose clips any avatar can play. */
  readScore(file: FileContent): Score {
    return new Score(this.engine, file);
  }

  /** Lets go of the bones and morph targets. The model is still yours. */
  override dispose(): void {
    this.leaveVrm?.();
    this.poser.restore();
    this.idler.dispose();
    super.dispose();
  }

  private aim(target: Object3D | Vector3): void {
    const { root, isTurned } = this.model;
    root.updateWorldMatrix(true, false);
    const inWorld = "isObject3D" in target ? target.getWorldPosition(this.point) : this.point.copy(target);
    const { x, y, z } = root.worldToLocal(inWorld);
    const sign = isTurned ? -1 : 1;
    this.engine.api.troupe_performer_look_at(this.address, sign * x, y, sign * z);
  }
}
