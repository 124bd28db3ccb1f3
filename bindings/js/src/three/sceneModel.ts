import type { VRM } from "@pixiv/three-vrm";
import type { Material, Mesh, Object3D, Texture } from "three";
import { isMesh, materialsOf, meshesIn } from "./meshes.js";
import type { Model, NodeDescription } from "./model.js";
import { describeVrm, restOfBones } from "./vrm.js";
import type { Paintable } from "./wardrobe.js";

const halfTurn = [0, 1, 0, 0];

/** GLTFLoader strips some letters from a name, and keeps the file's own aside. */
const nameOf = (object: Object3D): string => String(object.userData.name ?? object.name);

/** The parts of one of a file's meshes lie together under its node, and have no names in the file. */
function partsBeside(mesh: Mesh): Mesh[] {
  const isPart = (each: Mesh) =>
    each.userData.name === undefined &&
    each.morphTargetInfluences?.length === mesh.morphTargetInfluences?.length;
  return isPart(mesh) ? (mesh.parent?.children.filter(isMesh).filter(isPart) ?? []) : [];
}

/** GLTFLoader only numbers the morph targets if the file names them on a primitive, as UniVRM does. */
function namesInExtras(mesh: Mesh): unknown[] {
  const holders = [mesh, mesh.geometry, ...partsBeside(mesh).map((part) => part.geometry)];
  return holders.map(({ userData }) => userData.targetNames).find(Array.isArray) ?? [];
}

function describeMesh(mesh: Mesh): object {
  const { morphTargetInfluences = [], morphTargetDictionary = {} } = mesh;
  const targetNames: unknown[] = morphTargetInfluences.map(() => "");
  const extras = targetNames.length > 0 ? namesInExtras(mesh) : [];
  for (const [name, index] of Object.entries(morphTargetDictionary))
    targetNames[index] = name === String(index) ? (extras[index] ?? name) : name;
  return { primitives: [{ targets: morphTargetInfluences.map(() => ({})) }], extras: { targetNames } };
}

function describeMaterial({ name, color, opacity, emissive, map }: Paintable, textures: Texture[]): object {
  const baseColorTexture = map && {
    index: textures.indexOf(map),
    extensions: { KHR_texture_transform: { offset: map.offset.toArray(), scale: map.repeat.toArray() } },
  };
  return {
    name,
    pbrMetallicRoughness: {
      baseColorFactor: [...(color?.toArray() ?? [1, 1, 1]), opacity],
      baseColorTexture: baseColorTexture ?? undefined,
    },
    emissiveFactor: emissive?.toArray(),
  };
}

/** Without three-vrm's second, normalised skeleton. */
function objectsUnder(object: Object3D): Object3D[] {
  return object.name === "VRMHumanoidRig" ? [] : [object, ...object.children.flatMap(objectsUnder)];
}

/** From the objects as they now are, since three-vrm's helpers may have merged the file's morph targets. */
export function sceneModel(root: Object3D, vrm?: VRM): Model {
  const nodes = objectsUnder(root);
  const indexes = new Map(nodes.map((node, index) => [node, index]));
  const meshes = nodes.filter(isMesh);
  const rests = vrm && restOfBones(vrm);
  const described = nodes.map(
    (node): NodeDescription => ({
      name: nameOf(node),
      translation: node.position.toArray(),
      rotation: node.quaternion.toArray(),
      scale: node.scale.toArray(),
      ...rests?.get(node),
      children: node.children.flatMap((child) => indexes.get(child) ?? []),
      mesh: isMesh(node) ? meshes.indexOf(node) : undefined,
    }),
  );
  // Where the root stands is the host's affair, and a mere group's name must not be taken for a bone's.
  const isTurned = vrm?.meta.metaVersion === "0";
  const { name, children, mesh } = described[0] ?? {};
  const isPart = isMesh(root) || "isBone" in root;
  described[0] = {
    name: isPart ? name : undefined,
    children,
    mesh,
    rotation: isTurned ? halfTurn : undefined,
  };

  const worn = meshesIn(root).flatMap<Paintable>(materialsOf);
  const materials: Paintable[] = [...new Set(worn.filter((material) => !material.isOutline))];
  const textures = [...new Set(materials.flatMap(({ map }) => map ?? []))];
  const indexOf = (material: Material) =>
    materials.includes(material) ? materials.indexOf(material) : undefined;
  const description = {
    asset: { version: "2.0" },
    nodes: described,
    meshes: meshes.map(describeMesh),
    skins: [{ joints: nodes.flatMap((node, index) => ("isBone" in node ? index : [])) }],
    materials: materials.map((material) => describeMaterial(material, textures)),
    textures: textures.map(({ name }) => ({ name })),
    extensions: vrm && { VRMC_vrm: describeVrm(vrm, (node) => indexes.get(node), indexOf) },
  };
  return { description, root, nodes, materials, textures, indexOf, isTurned };
}
