import { Fault } from "studio/core/diagnostic";
import {
  Color,
  Frustum,
  Group,
  Matrix4,
  PerspectiveCamera,
  type Ray,
  Raycaster,
  Scene,
  Sphere,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import type { Figure } from "./figure";
import { lights } from "./light";
import { Tags } from "./tags";

const nearM = 7;
/** A figure's poses are this much further apart for each metre beyond that. */
const lapsePerMetreMs = 6;
/** No figure takes more of the page's time than this. */
const mostShareOfTime = 0.15;
/** Round a figure, with room for a robot to drive. */
const reachM = 1.8;

/** Draws the scene. Only the figures in sight are posed, and the far ones less often. */
export class Picture {
  /** They turn with the camera, so that a face is lit from wherever it is seen. */
  private readonly lights = new Group().add(...lights());
  readonly scene = new Scene().add(this.lights);
  readonly camera = new PerspectiveCamera(50, innerWidth / innerHeight, 0.1, 400);
  readonly tags = new Tags();
  readonly renderer: WebGLRenderer;

  constructor() {
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
    if (!context) throw new Fault({ cause: "this browser has no WebGL 2, which the stage needs" });
    this.renderer = new WebGLRenderer({ canvas, context });
    this.scene.background = new Color(0x1a1f2e);
  }

  get canvas(): HTMLCanvasElement {
    return this.renderer.domElement;
  }

  /** Through a point of the window. */
  rayAt(x: number, y: number): Ray {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight), this.camera);
    return caster.ray;
  }

  /** `own` gets no tag. */
  draw(figures: Figure[], own: Figure, nowMs: number): void {
    const { camera } = this;
    this.fitWindow();
    camera.updateMatrixWorld();
    const sight = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    for (const figure of [own, ...figures]) {
      const { root, eyes } = figure;
      root.visible = sight.intersectsSphere(new Sphere(eyes, reachM));
      const beyondM = eyes.distanceTo(camera.position) - nearM;
      const lapseMs = Math.max(beyondM * lapsePerMetreMs, figure.costMs / mostShareOfTime - 16);
      if (root.visible && figure.look && Math.abs(nowMs - figure.posedAtMs) >= lapseMs)
        figure.pose(nowMs, beyondM < 0);
    }
    this.render();
    this.tags.show(
      figures.filter(({ root }) => root.visible),
      camera,
    );
  }

  /** The scene as it stands. */
  render(): void {
    const ahead = this.camera.getWorldDirection(new Vector3());
    this.lights.rotation.y = Math.atan2(-ahead.x, -ahead.z);
    this.renderer.render(this.scene, this.camera);
  }

  private fitWindow(): void {
    const { canvas, camera } = this;
    const scale = Math.min(devicePixelRatio, 2);
    const [width, height] = [Math.floor(innerWidth * scale), Math.floor(innerHeight * scale)];
    if (canvas.width === width && canvas.height === height) return;
    this.renderer.setSize(width, height, false);
    camera.aspect = width / height;
    camera.fov = camera.aspect < 1 ? 68 : 50;
    camera.updateProjectionMatrix();
  }
}
