// Loads avatars into three.js in Node, without their pictures.

import { readFileSync } from "node:fs";
import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { Texture } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

globalThis.self ??= globalThis;
globalThis.ProgressEvent ??= Event;

export function load(path, { withVrm = false } = {}) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register((parser) => {
    parser.loadImageSource = async () => new Texture();
    return { name: "no pictures" };
  });
  if (withVrm) loader.register((parser) => new VRMLoaderPlugin(parser));
  return loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, "");
}

/** Every transform and morph weight beneath `root`, by name. */
export function poseOf(root) {
  const pose = new Map();
  root.traverse(({ name, position, quaternion, morphTargetInfluences = [] }) => {
    const sign = Math.sign(quaternion.w) || 1;
    if (name && !name.startsWith("Normalized_"))
      pose.set(name, [
        ...position,
        ...quaternion.toArray().map((part) => sign * part),
        ...morphTargetInfluences,
      ]);
  });
  return pose;
}

/** The greatest difference between two poses, and where it is. */
export function gapBetween(pose, other) {
  const gaps = [...pose].map(([name, values]) => ({
    name,
    gap: Math.max(...values.map((value, i) => Math.abs(value - (other.get(name)?.[i] ?? value)))),
  }));
  return gaps.reduce((a, b) => (b.gap > a.gap ? b : a));
}

/** Frames that hold one viseme for a second. */
export function holding(viseme, visemes) {
  const weights = visemes.map((name) => Number(name === viseme));
  const mouth = { weights, viseme, level: 1, emphasis: 0, speaking: true };
  return Array.from({ length: 100 }, (_, i) => ({ ...mouth, timeSeconds: i / 100 }));
}
