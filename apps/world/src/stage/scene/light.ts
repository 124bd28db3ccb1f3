import { lamp, type Surroundings } from "studio/stage/three/lighting";
import { AmbientLight, type Light } from "three";

export const surroundings: Surroundings = {
  sky: [0.34, 0.34, 0.38],
  horizon: [0.22, 0.2, 0.19],
  ground: [0.16, 0.11, 0.08],
};

/** The robot is nearly black, and shows by what it mirrors. */
export const robotSurroundings: Surroundings = {
  sky: [2.4, 2.3, 2.3],
  horizon: [0.9, 0.85, 0.8],
  ground: [0.9, 0.7, 0.5],
};

/** Toon materials take no light from their surroundings, so some is ambient. */
export function lights(): Light[] {
  return [lamp([0.35, 0.75, 0.6], [0.62, 0.58, 0.52]), new AmbientLight(0xffffff, 0.3 * Math.PI)];
}
