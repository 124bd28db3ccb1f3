import { MathUtils, PerspectiveCamera, Raycaster, Spherical, Vector2, Vector3, WebGLRenderer } from "three";
import type { Studio } from "../../app/studio";
import type { Actor } from "../../cast/cast";
import type { Picture, Size } from "../picture";
import type { Point, Point3, Sight } from "../posing";
import type { Stage } from "../stage";
import { RobotSet } from "./robotSet";
import type { Shot, StageSet } from "./set";

/** Between the space of the robot's body and the last picture, whose corners are (0, 0) and (1, 1). */
export interface Camera3d {
  project(point: Point3): Point;
  sightAt(point: Point): Sight;
}

/** The one WebGL canvas, on which every 3D character is drawn. */
export class Theatre implements Camera3d {
  private readonly camera = new PerspectiveCamera();
  private shown: StageSet | null = null;

  private constructor(
    private readonly studio: Studio,
    private readonly stage: Stage,
    private readonly renderer: WebGLRenderer,
  ) {
    renderer.shadowMap.enabled = true;
    renderer.domElement.addEventListener("webglcontextrestored", () => stage.invalidate());
  }

  /** Null if the browser has no WebGL 2. */
  static open(studio: Studio, stage: Stage): Theatre | null {
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("webgl2", { antialias: true });
    return context && new Theatre(studio, stage, new WebGLRenderer({ canvas, context, alpha: true }));
  }

  async pictureOf(actor: Actor): Promise<Picture> {
    const { studio, stage } = this;
    const set =
      actor.model === "robot"
        ? new RobotSet(studio, stage.eyeColour)
        : await (await import("./avatarSet")).AvatarSet.load(studio, actor, stage.avatarCloseUp);
    return {
      canvas: this.renderer.domElement,
      draw: (size) => this.draw(set, size),
      dispose: () => {
        if (this.shown === set) {
          this.shown = null;
          this.renderer.clear();
        }
        set.dispose();
      },
    };
  }

  /** What the GPU holds. */
  get memory(): { geometries: number; textures: number } {
    return this.renderer.info.memory;
  }

  project(point: Point3): Point {
    const place = new Vector3(...point);
    this.shown?.body?.localToWorld(place);
    place.project(this.camera);
    return [(1 + place.x) / 2, (1 - place.y) / 2];
  }

  sightAt([x, y]: Point): Sight {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), this.camera);
    const body = this.shown?.body;
    if (body) caster.ray.applyMatrix4(body.matrixWorld.clone().invert());
    return { eye: caster.ray.origin, direction: caster.ray.direction };
  }

  private draw(set: StageSet, { width, height }: Size): void {
    const { domElement } = this.renderer;
    if (domElement.width !== width || domElement.height !== height)
      this.renderer.setSize(width, height, false);
    this.shown = set;
    this.aim(set.pose(), width / height);
    this.renderer.render(set.scene, this.camera);
  }

  private aim(shot: Shot, aspect: number): void {
    const { camera } = this;
    const { yaw, pitch, zoom } = this.stage.orbit.turn.get();
    const from = new Spherical().setFromVector3(shot.offset);
    camera.position.setFromSpherical(from.set(from.radius, from.phi - pitch, from.theta + yaw).makeSafe());
    camera.lookAt(0, 0, 0);
    const slope = Math.tan(MathUtils.degToRad(shot.fieldOfViewDeg) / 2) * Math.max(1, shot.aspect / aspect);
    Object.assign(camera, {
      aspect,
      zoom,
      fov: MathUtils.radToDeg(2 * Math.atan(slope)),
      near: from.radius / 20,
      far: from.radius * 50,
    });
    camera.updateProjectionMatrix();
  }
}
