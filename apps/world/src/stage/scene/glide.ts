import { MathUtils, Vector3 } from "three";

/** Of each of two stages. Together they hide the steps of 15 updates a second. */
const lagS = 0.07;
const longestGlideM = 8;

/** The share of a gap that closes in `elapsedS`. */
export const easing = (elapsedS: number, overS: number): number => 1 - Math.exp(-elapsedS / overS);

/** The short way from one bearing to another, in radians. */
export const turnBetween = (from: number, to: number): number =>
  MathUtils.euclideanModulo(to - from + Math.PI, 2 * Math.PI) - Math.PI;

/** Follows a place that changes in steps, with no jump in speed. */
export class Glide {
  readonly position = new Vector3();
  yaw = 0;
  /** In metres a second. */
  speed = 0;
  private readonly target = new Vector3();
  private readonly midway = new Vector3();
  private targetYaw = 0;
  private isPlaced = false;

  aim(position: Pick<Vector3, "x" | "y" | "z">, yaw: number): void {
    this.target.copy(position);
    if (Number.isFinite(yaw)) this.targetYaw = yaw;
    if (this.isPlaced && this.target.distanceTo(this.position) < longestGlideM) return;
    this.position.copy(this.midway.copy(this.target));
    this.yaw = this.targetYaw;
    this.isPlaced = true;
  }

  advance(elapsedS: number): void {
    const share = easing(elapsedS, lagS);
    this.midway.lerp(this.target, share);
    this.speed = elapsedS > 0 ? (share * this.position.distanceTo(this.midway)) / elapsedS : 0;
    this.position.lerp(this.midway, share);
    this.yaw += turnBetween(this.yaw, this.targetYaw) * easing(elapsedS, 1.5 * lagS);
  }
}
