import type { Material, Object3D, Texture } from "three";
import type { GLTF } from "three/examples/jsm/loaders/GLTFLoader.js";
import { materialsOf, meshesIn } from "./meshes.js";
import type { Model } from "./model.js";
import type { Paintable } from "./wardrobe.js";

/** From the JSON that GLTFLoader kept. Asking it for materials or textures that no mesh wears would fetch them. */
export async function fileModel({ scene, parser }: GLTF): Promise<Model> {
  const { asset, nodes, meshes, skins, materials, textures, extensions } = parser.json;
  const images = parser.json.images?.map(({ name }: { name?: string }) => ({ name }));
  const description = { asset, nodes, meshes, skins, materials, textures, images, extensions };
  const objects: Object3D[] = await parser.getDependencies("node");
  const indexOf = (material: Material) => parser.associations.get(material)?.materials;

  const worn: Material[] = [];
  const maps: Texture[] = [];
  for (const material of meshesIn(scene).flatMap<Paintable>(materialsOf)) {
    const index = indexOf(material);
    if (index !== undefined) worn[index] ??= material;
    const texture = material.map ? parser.associations.get(material.map)?.textures : undefined;
    if (material.map && texture !== undefined) maps[texture] ??= material.map;
  }
  return {
    description,
    root: scene,
    nodes: objects,
    materials: worn,
    textures: maps,
    indexOf,
    isTurned: false,
  };
}
