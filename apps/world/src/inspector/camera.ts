import { Store } from "studio/ui/store";

export interface Ground {
  x: number;
  z: number;
}

/** What the map shows: the ground at its middle, and how large. x runs right and z down. */
export interface Sight extends Ground {
  pxPerM: number;
  width: number;
  height: number;
}

const [leastPxPerM, mostPxPerM] = [1e-7, 2000];
const leastFittedM = 10;
const fittedShare = 0.85;

const clamped = (pxPerM: number): number => Math.min(Math.max(pxPerM, leastPxPerM), mostPxPerM);

export const leftOf = (sight: Sight, x: number): number => (x - sight.x) * sight.pxPerM + sight.width / 2;
export const topOf = (sight: Sight, z: number): number => (z - sight.z) * sight.pxPerM + sight.height / 2;

export function groundAt({ x, z, pxPerM, width, height }: Sight, left: number, top: number): Ground {
  return { x: x + (left - width / 2) / pxPerM, z: z + (top - height / 2) / pxPerM };
}

/** The shortest round length that takes 60 pixels or more. */
export function gridStepM({ pxPerM }: Sight): number {
  const least = 60 / pxPerM;
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}

export class Camera {
  readonly sight = new Store<Sight>({ x: 0, z: 0, pxPerM: 20, width: 0, height: 0 });

  change(parts: Partial<Sight>): void {
    this.sight.set({ ...this.sight.get(), ...parts });
  }

  pan(rightPx: number, downPx: number, from = this.sight.get()): void {
    this.change({ x: from.x + rightPx / from.pxPerM, z: from.z + downPx / from.pxPerM });
  }

  /** The ground at `fixed` stays where it is. */
  zoom(factor: number, fixed: Ground = this.sight.get()): void {
    const sight = this.sight.get();
    const pxPerM = clamped(sight.pxPerM * factor);
    const shrink = sight.pxPerM / pxPerM;
    this.change({
      pxPerM,
      x: fixed.x + (sight.x - fixed.x) * shrink,
      z: fixed.z + (sight.z - fixed.z) * shrink,
    });
  }

  fit(points: Ground[]): void {
    if (points.length === 0) return;
    const spread = (axis: keyof Ground): [middle: number, size: number] => {
      const least = points.reduce((least, point) => Math.min(least, point[axis]), Number.POSITIVE_INFINITY);
      const most = points.reduce((most, point) => Math.max(most, point[axis]), Number.NEGATIVE_INFINITY);
      return [(least + most) / 2, Math.max(most - least, leastFittedM)];
    };
    const [[x, sizeX], [z, sizeZ]] = [spread("x"), spread("z")];
    const { width, height } = this.sight.get();
    this.change({ x, z, pxPerM: clamped(fittedShare * Math.min(width / sizeX, height / sizeZ)) });
  }
}
