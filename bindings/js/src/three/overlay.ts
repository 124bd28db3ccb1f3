// A value in the scene that both Troupe and the host may write. Once the host has moved it from its rest, it is the
// host's, and Troupe only adds to it. An AnimationMixer writes a value only when that changes, so the host's last is kept.

import type { Mesh, Quaternion, Vector3 } from "three";

interface Value<Self> {
  clone(): Self;
  copy(other: Self): Self;
  equals(other: Self): boolean;
  fromArray(array: ArrayLike<number>, offset?: number): Self;
  toArray(): number[];
}

/** Changes `posed` from a departure from `idle` into the same departure from `own`. It may spoil `idle`. */
type Rebase<Kind> = (posed: Kind, idle: Kind, own: Kind) => void;

export const rebaseVector: Rebase<Vector3> = (posed, idle, own) => posed.sub(idle).add(own);
export const rebaseTurn: Rebase<Quaternion> = (posed, idle, own) =>
  posed.premultiply(idle.invert()).premultiply(own);

/** three-vrm works out a resting pose afresh on each frame, with rounding. */
const isNear = (a: number, b = 0): boolean => Math.abs(a - b) < 1e-4 * (1 + Math.abs(b));

export class TransformOverlay<Kind extends Value<Kind>> {
  /** What the idle loop alone makes of it. */
  readonly idle: Kind;
  private readonly rest: number[];
  private readonly own: Kind;
  private readonly written: Kind;
  private readonly scratch: Kind;
  private isHosts = false;

  constructor(
    private readonly target: Kind,
    rest: number[] | undefined,
    private readonly rebase: Rebase<Kind>,
  ) {
    this.rest = rest ?? target.toArray();
    this.idle = target.clone().fromArray(this.rest);
    this.own = this.idle.clone();
    this.written = this.idle.clone();
    this.scratch = this.idle.clone();
  }

  write(floats: Float32Array, at: number): void {
    const { target, own, written } = this;
    if (!target.equals(written)) {
      own.copy(target);
      this.isHosts ||= !own.toArray().every((part, i) => isNear(part, this.rest[i]));
    }
    written.fromArray(floats, at);
    if (this.isHosts) this.rebase(written, this.scratch.copy(this.idle), own);
    target.copy(written);
  }

  restore(): void {
    if (this.target.equals(this.written)) this.target.copy(this.own);
  }
}

export class MorphOverlay {
  private own = 0;
  private written = Number.NaN;

  constructor(
    private readonly mesh: Mesh,
    private readonly index: number,
    private readonly rest: number,
  ) {}

  write(posed: number): void {
    const weights = this.mesh.morphTargetInfluences;
    const present = weights?.[this.index];
    if (!weights || present === undefined) return;
    if (present !== this.written) this.own = present;
    const { own } = this;
    this.written = Math.max(
      Math.min(0, own, posed),
      Math.min(own + posed - this.rest, Math.max(1, own, posed)),
    );
    weights[this.index] = this.written;
  }

  restore(): void {
    const weights = this.mesh.morphTargetInfluences;
    if (weights?.[this.index] === this.written) weights[this.index] = this.own;
  }
}
