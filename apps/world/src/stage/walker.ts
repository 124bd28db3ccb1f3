import { MathUtils, type PerspectiveCamera, Vector3 } from "three";
import { easing, turnBetween } from "./scene/glide";
import type { Room } from "./scene/room";

/** Each from −1 to 1. */
export interface Steering {
  ahead: number;
  right: number;
  turn: number;
  hurries: boolean;
}

const walkingSpeed = 1.8;
const hurryingSpeed = 3.6;
const turnsPerSecond = 0.3;
const arrivalM = 0.15;
const up = new Vector3(0, 1, 0);

/** Where this page's guest stands, and the camera that follows. Angles are radians, and 0 faces +z. */
export class Walker {
  readonly position = new Vector3();
  yaw = 0;
  /** In metres a second. */
  speed = 0;
  /** It walks there by itself, until it is steered or blocked. */
  goal?: Vector3;
  private view = { yaw: 0, pitch: 0.24, distanceM: 4.8 };
  /** The camera's, which is eased over steps. */
  private levelM = 0;

  constructor(private readonly room: Room) {}

  place(position: Pick<Vector3, "x" | "y" | "z">, yaw: number): void {
    this.levelM = this.position.copy(position).y;
    this.yaw = yaw;
    this.view.yaw = yaw;
    this.goal = undefined;
  }

  orbit(yaw: number, pitch: number): void {
    this.view.yaw += yaw;
    this.view.pitch = MathUtils.clamp(this.view.pitch + pitch, -0.25, 1.2);
  }

  zoom(factor: number): void {
    this.view.distanceM = MathUtils.clamp(this.view.distanceM * factor, 1.2, 12);
  }

  advance(elapsedS: number, steering: Steering): void {
    this.view.yaw -= steering.turn * turnsPerSecond * 2 * Math.PI * elapsedS;
    const stride = this.strideFor(steering, (steering.hurries ? hurryingSpeed : walkingSpeed) * elapsedS);
    // Where a wall is in the way, it slides along that.
    const next =
      this.room.step(this.position, stride) ??
      this.room.step(this.position, stride.clone().setZ(0)) ??
      this.room.step(this.position, stride.clone().setX(0));
    const wentM = next ? Math.hypot(next.x - this.position.x, next.z - this.position.z) : 0;
    if (elapsedS > 0 && wentM <= stride.length() / 4) this.goal = undefined;
    if (next) this.position.copy(next);
    this.speed = elapsedS > 0 ? wentM / elapsedS : 0;
    const bearing =
      stride.lengthSq() > 0 ? Math.atan2(stride.x, stride.z) : steering.turn ? this.view.yaw : this.yaw;
    this.yaw += turnBetween(this.yaw, bearing) * easing(elapsedS, 0.09);
    this.levelM += (this.position.y - this.levelM) * easing(elapsedS, 0.15);
  }

  /** From behind, and never through a wall. */
  follow(camera: PerspectiveCamera, heightM: number): void {
    const { yaw, pitch, distanceM } = this.view;
    const origin = this.position.clone().setY(this.levelM + Math.max(heightM, 1.2));
    const direction = new Vector3().setFromSphericalCoords(1, Math.PI / 2 - pitch, yaw + Math.PI);
    const clearM =
      (this.room.reach({ origin, direction }, distanceM + 0.3) ?? Number.POSITIVE_INFINITY) - 0.3;
    camera.position.copy(origin).addScaledVector(direction, MathUtils.clamp(clearM, 0.2, distanceM));
    camera.lookAt(origin);
  }

  /** At the door: close up, and beside the form. */
  present(camera: PerspectiveCamera, heightM: number): void {
    const isWide = camera.aspect > 1;
    const from = (x: number, y: number, z: number): Vector3 =>
      new Vector3(x, y, z).applyAxisAngle(up, this.yaw).add(this.position);
    const asideM = isWide ? 0.3 * camera.aspect : 0;
    camera.position.copy(from(asideM, 0.5 + 0.5 * heightM, isWide ? -2.7 : -3.4));
    camera.lookAt(from(asideM, 0.6 * heightM - (isWide ? 0 : 1), 0));
  }

  private strideFor({ ahead, right }: Steering, mostM: number): Vector3 {
    if (ahead || right) {
      this.goal = undefined;
      return new Vector3(-right, 0, ahead).applyAxisAngle(up, this.view.yaw).setLength(mostM);
    }
    const way = (this.goal ?? this.position).clone().sub(this.position).setY(0);
    return way.length() > arrivalM ? way.clampLength(0, mostM) : new Vector3();
  }
}
