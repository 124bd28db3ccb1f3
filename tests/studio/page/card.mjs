import { readFileSync } from "node:fs";
import { join } from "node:path";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { root } from "./harness.mjs";

await MeshoptEncoder.ready;

/**
 * The three files of an avatar that is one unlit square, packed with meshopt. It wears the material "paint", and
 * the material "print" has a picture. `changes` replace members of its glTF.
 */
export function cardFiles(changes = {}) {
  const corners = [0, 1, 2, 0, 2, 3].flatMap((corner) => {
    const [x, y] = [corner === 1 || corner === 2 ? 1 : 0, corner >= 2 ? 1 : 0];
    return [x, y, 0, x, 1 - y];
  });
  const bytes = new Uint8Array(Float32Array.from(corners).buffer);
  const packed = MeshoptEncoder.encodeGltfBuffer(bytes, 6, 20, "ATTRIBUTES");
  const meshopt = { buffer: 0, byteLength: packed.length, byteStride: 20, count: 6, mode: "ATTRIBUTES" };
  const unlit = (name, pbrMetallicRoughness) => ({
    name,
    pbrMetallicRoughness,
    extensions: { KHR_materials_unlit: {} },
  });
  const floats = { bufferView: 0, componentType: 5126, count: 6 };
  const gltf = {
    asset: { version: "2.0" },
    extensionsUsed: ["EXT_meshopt_compression", "KHR_materials_unlit"],
    extensionsRequired: ["EXT_meshopt_compression"],
    scenes: [{ nodes: [0] }],
    nodes: [{ name: "card", mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [
      unlit("paint", { baseColorFactor: [1, 0, 0, 1] }),
      unlit("print", { baseColorTexture: { index: 0 } }),
    ],
    textures: [{ source: 0 }],
    images: [{ uri: "card%20face.png" }],
    accessors: [
      { ...floats, type: "VEC3", min: [0, 0, 0], max: [1, 1, 0] },
      { ...floats, type: "VEC2", byteOffset: 12 },
    ],
    bufferViews: [
      {
        buffer: 1,
        byteLength: bytes.length,
        byteStride: 20,
        extensions: { EXT_meshopt_compression: meshopt },
      },
    ],
    buffers: [
      { uri: "card.data", byteLength: packed.length },
      { byteLength: bytes.length, extensions: { EXT_meshopt_compression: { fallback: true } } },
    ],
    ...changes,
  };
  return [
    ["card.data", packed],
    ["card face.png", readFileSync(join(root, "assets/puppet/background.png"))],
    ["card.gltf", JSON.stringify(gltf)],
  ];
}
