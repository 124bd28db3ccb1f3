import { Color, DirectionalLight, type Material, MeshStandardMaterial } from "three";
import type { Point3 } from "../posing";

/** `colour` is the linear one that a matt white surface takes when it faces the lamp. */
export function lamp(towards: Point3, colour: Point3): DirectionalLight {
  const light = new DirectionalLight(new Color(...colour), Math.PI);
  light.position.set(...towards);
  return light;
}

/** Linear colours, which light every surface and are mirrored in it. */
export interface Surroundings {
  sky: Point3;
  horizon: Point3;
  ground: Point3;
}

const declarations = `
uniform vec3 sky, horizon, ground;
vec3 surroundings(vec3 inView, float blur) {
  float rise = dot(inView, viewMatrix[1].xyz);
  vec3 sharp = mix(horizon, rise > 0.0 ? sky : ground, abs(rise));
  return mix(sharp, (sky + ground) / 4.0 + horizon / 2.0 + (sky - ground) * rise / 3.0, blur);
}
`;

const light = `
irradiance += PI * surroundings(geometryNormal, 1.0);
radiance += surroundings(reflect(-geometryViewDir, geometryNormal), material.roughness);`;

/** An environment map would do the same, but takes seconds to prepare where WebGL has no GPU. */
export function surround(material: Material, surroundings: Surroundings): void {
  if (!(material instanceof MeshStandardMaterial)) return;
  material.onBeforeCompile = (shader) => {
    for (const [name, value] of Object.entries(surroundings)) shader.uniforms[name] = { value };
    shader.fragmentShader =
      declarations + shader.fragmentShader.replace("#include <lights_fragment_maps>", light);
  };
}
