// An animation that meshoptimizer's own encoder has packed, in each way that it can.

import { MeshoptEncoder } from "meshoptimizer/encoder";

await MeshoptEncoder.ready;

const count = 700; // More than two of the codec's blocks.
// Keys are 1/64 s apart, which is exact both as a float and in microseconds.
const floats = (width, at) =>
  Float32Array.from({ length: count * width }, (_, i) => at(Math.floor(i / width), i % width));
const bytesOf = (numbers) => new Uint8Array(numbers.buffer);

/** A glTF file whose one node is moved, turned and scaled. `version` is the vertex codec's. */
export function packedAnimation(version, level) {
  const turn = (key, part) =>
    [0.6 * Math.sin(key / 90), 0, 0.8 * Math.sin(key / 90), Math.cos(key / 90)][part];
  const place = (key, part) => [Math.sin(key / 40), 2, (key * key) % 7][part];
  const size = (key, part) => 1 + part + Math.floor(key / 50) / 16;
  const lists = [
    {
      type: "SCALAR",
      stride: 4,
      bytes: bytesOf(floats(1, (key) => key / 64)),
      min: [0],
      max: [(count - 1) / 64],
    },
    { type: "VEC3", stride: 12, bytes: bytesOf(floats(3, place)) },
    {
      type: "VEC4",
      stride: 8,
      filter: "QUATERNION",
      bytes: MeshoptEncoder.encodeFilterQuat(floats(4, turn), count, 8, 16),
    },
    {
      type: "VEC3",
      stride: 12,
      filter: "EXPONENTIAL",
      bytes: MeshoptEncoder.encodeFilterExp(floats(3, size), count, 12, 16),
    },
  ];
  const packed = lists.map(({ bytes, stride }) =>
    Buffer.from(MeshoptEncoder.encodeVertexBufferLevel(bytes, count, stride, level, version)),
  );
  const extension = version === 0 ? "EXT_meshopt_compression" : "KHR_meshopt_compression";
  const paths = ["translation", "rotation", "scale"];
  return JSON.stringify({
    asset: { version: "2.0" },
    extensionsUsed: [extension],
    extensionsRequired: [extension],
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ name: "box" }],
    buffers: [
      ...packed.map((bytes) => ({
        byteLength: bytes.length,
        uri: `data:application/octet-stream;base64,${bytes.toString("base64")}`,
      })),
      { byteLength: count * 12, extensions: { [extension]: { fallback: true } } },
    ],
    bufferViews: lists.map(({ stride, filter }, buffer) => ({
      buffer: lists.length,
      byteLength: count * stride,
      extensions: {
        [extension]: {
          buffer,
          byteLength: packed[buffer].length,
          byteStride: stride,
          count,
          mode: "ATTRIBUTES",
          filter,
        },
      },
    })),
    accessors: lists.map(({ type, filter, min, max }, bufferView) => ({
      ...{ bufferView, count, type, min, max },
      ...(filter === "QUATERNION" ? { componentType: 5122, normalized: true } : { componentType: 5126 }),
    })),
    animations: [
      {
        samplers: paths.map((_, i) => ({ input: 0, output: i + 1 })),
        channels: paths.map((path, sampler) => ({ sampler, target: { node: 0, path } })),
      },
    ],
  });
}
