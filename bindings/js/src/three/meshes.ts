import type { Material, Mesh, Object3D } from "three";

export const isMesh = (object: Object3D): object is Mesh => "isMesh" in object;

export function meshesIn(root: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  root.traverse((object) => isMesh(object) && meshes.push(object));
  return meshes;
}

export const materialsOf = (mesh: Mesh): Material[] => [mesh.material].flat();

/** For each of a file's nodes. A mesh of several primitives is a group of meshes, none of which is a node. */
export function meshesByNode(nodes: readonly Object3D[]): Mesh[][] {
  const isNode = new Set(nodes);
  const partsOf = (object: Object3D): Object3D[] => object.children.filter((child) => !isNode.has(child));
  return nodes.map((node) =>
    [node, ...partsOf(node).flatMap((part) => [part, ...partsOf(part)])].filter(isMesh),
  );
}
