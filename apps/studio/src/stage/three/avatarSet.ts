import { AmbientLight, Group, Mesh, MeshBasicMaterial, PlaneGeometry, Scene, Vector3 } from "three";
import { themeColour } from "../../app/layout";
import type { Studio } from "../../app/studio";
import type { Actor } from "../../cast/cast";
import type { Diagnostic } from "../../core/diagnostic";
import type { Store } from "../../ui/store";
import type { Point3 } from "../posing";
import { AvatarBody } from "./avatarBody";
import { type AvatarFile, loadAvatarFile } from "./avatarFile";
import { glow } from "./glow";
import { lamp, type Surroundings } from "./lighting";
import { disposeScene, type Shot, type StageSet } from "./set";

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

/** A glTF or VRM avatar in soft light. Its own springs and constraints do not run, so that seeking equals playing. */
export class AvatarSet implements StageSet {
  readonly scene = new Scene();
  private readonly world = new Group();
  private readonly backdrop = glow(themeColour("--portrait-middle"), themeColour("--portrait-rim"), 0.7);
  private readonly avatar: AvatarBody;

  static async load(studio: Studio, actor: Actor, closeUp: Store<boolean>): Promise<AvatarSet> {
    const { core, cast, files, notices } = studio;
    const { model_revision, model_source } = actor;
    const warnings: Diagnostic[] = [];
    const file = await loadAvatarFile(
      { core, which: { model_revision }, name: model_source, read: files.read },
      warnings,
    );
    if (cast.actor.get().model_revision === model_revision) notices.tell(warnings);
    return new AvatarSet(studio, actor, closeUp, file);
  }

  private constructor(
    private readonly studio: Studio,
    private readonly actor: Actor,
    private readonly closeUp: Store<boolean>,
    private readonly file: AvatarFile,
  ) {
    this.avatar = new AvatarBody(file, room);
    this.scene.add(this.world.add(this.avatar.root));
    this.scene.background = this.backdrop;
    this.light();
    this.ground();
  }

  pose(): Shot {
    const { value: camera, bytes } = this.studio.core.request<Camera>("stage.avatar_pose", {
      model_revision: this.actor.model_revision,
      whole: !this.closeUp.get(),
    });
    this.avatar.pose(new Float32Array(bytes.buffer));
    this.world.position.fromArray(camera.target).negate();
    return {
      offset: new Vector3(...camera.position).add(this.world.position),
      fieldOfViewDeg: camera.field_of_view_deg,
      aspect: 1,
    };
  }

  dispose(): void {
    disposeScene(this.scene);
    this.avatar.dispose();
    this.backdrop.dispose();
  }

  // No lamp casts shadows, which would hide eyes under a fringe or a brim.
  private light(): void {
    this.scene.add(lamp([-0.45, 0.42, 0.8], [0.7, 0.66, 0.6]));
    // A toon takes no light from its surroundings, and a second lamp would wash it out.
    this.scene.add(
      this.avatar.isToon
        ? new AmbientLight(0xffffff, 0.33 * Math.PI)
        : lamp([0.7, 0.45, -0.6], [0.45, 0.48, 0.55]),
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
