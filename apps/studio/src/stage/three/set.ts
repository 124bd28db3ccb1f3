import { type Material, type Object3D, type Scene, Texture, type Vector3 } from "three";

/** Where the camera usually stands, from the origin that it looks at. */
export interface Shot {
  offset: Vector3;
  /** Across the picture's height, unless that would leave too little of its width. */
  fieldOfViewDeg: number;
  /** The narrowest shape of picture that shows it all. */
  aspect: number;
}

/** A character with its lights and surroundings. Up is +y. */
export interface StageSet {
  readonly scene: Scene;
  /** The space of the posing handles. */
  readonly body?: Object3D;
  /** Takes on the core's present frame. */
  pose(): Shot;
  dispose(): void;
}

/** Gives a node the ten floats of a transform, and returns the index after them. */
export function place(node: Object3D, floats: Float32Array, at: number): number {
  node.position.fromArray(floats, at);
  node.quaternion.fromArray(floats, at + 3).normalize();
  node.scale.fromArray(floats, at + 7);
  return at + 10;
}

export function disposeMaterial(material: Material): void {
  const uniforms: Record<string, { value: unknown }> = Object(Reflect.get(material, "uniforms"));
  for (const value of [...Object.values(material), ...Object.values(uniforms).map((each) => each.value)]) {
    if (value instanceof Texture) value.dispose();
  }
  material.dispose();
}

/** Frees what a scene holds on the GPU. */
export function disposeScene(scene: Object3D): void {
  scene.traverse((object) => {
    const { geometry, material, skeleton, shadow }: Held = object;
    for (const resource of [geometry, skeleton, shadow]) resource?.dispose();
    for (const each of [material ?? []].flat()) disposeMaterial(each);
  });
}

interface Held extends Object3D {
  geometry?: { dispose(): void };
  skeleton?: { dispose(): void };
  shadow?: { dispose(): void };
  material?: Material | Material[];
}
