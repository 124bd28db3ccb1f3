// A small VRM 1.0 with what is hard to get right: bones with axes of their own, binary expressions, overrides,
// uneven look-at ranges, and an animation with every kind of interpolation.

import { Euler, Object3D, Vector3 } from "three";

const trunk = [
  ["hips", undefined, [0, 1, 0]],
  ["spine", "hips", [0, 1.1, 0]],
  ["chest", "spine", [0, 1.2, 0]],
  ["upperChest", "chest", [0, 1.3, 0]],
  ["neck", "upperChest", [0, 1.5, 0]],
  ["head", "neck", [0, 1.6, 0]],
];

const side = (name, sign) => [
  [`${name}Eye`, "head", [0.03 * sign, 1.68, 0.08]],
  [`${name}Shoulder`, "upperChest", [0.05 * sign, 1.45, 0]],
  [`${name}UpperArm`, `${name}Shoulder`, [0.2 * sign, 1.45, 0]],
  [`${name}LowerArm`, `${name}UpperArm`, [0.45 * sign, 1.45, 0]],
  [`${name}Hand`, `${name}LowerArm`, [0.7 * sign, 1.45, 0]],
  [`${name}UpperLeg`, "hips", [0.1 * sign, 0.95, 0]],
  [`${name}LowerLeg`, `${name}UpperLeg`, [0.1 * sign, 0.5, 0]],
  [`${name}Foot`, `${name}LowerLeg`, [0.1 * sign, 0.08, 0]],
];

const presets = {
  happy: { overrideBlink: "blend", overrideMouth: "blend" },
  angry: { isBinary: true, overrideLookAt: "block", overrideMouth: "blend" },
  sad: { overrideBlink: "block", overrideLookAt: "blend" },
  surprised: { materialColorBinds: [{ material: 0, type: "color", targetValue: [1, 0.2, 0.1, 1] }] },
  relaxed: {},
  aa: {},
  ih: {},
  ou: { isBinary: true },
  ee: {},
  oh: {},
  blink: {},
  blinkLeft: { isBinary: true },
  blinkRight: {},
  lookUp: {},
  lookDown: {},
  lookLeft: {},
  lookRight: {},
};

function skeleton() {
  const bones = [...trunk, ...side("left", 1), ...side("right", -1)];
  const objects = new Map();
  for (const [index, [name, parent, place]] of bones.entries()) {
    const object = new Object3D();
    object.position.copy(new Vector3(...place));
    if (name !== "head") object.quaternion.setFromEuler(new Euler(index, index * 2, index * 3));
    objects.get(parent)?.attach(object);
    objects.set(name, object);
  }
  return bones.map(([name]) => {
    const children = [...bones.keys()].filter((index) => bones[index][1] === name);
    const { position, quaternion } = objects.get(name);
    const node = { name, translation: position.toArray(), rotation: quaternion.normalize().toArray() };
    return children.length > 0 ? { ...node, children } : node;
  });
}

class Accessors {
  numbers = [];
  list = [];

  add(rows) {
    const width = rows[0].length;
    const bound = (pick) => rows[0].map((_, i) => Math.fround(pick(...rows.map((row) => row[i]))));
    this.list.push({
      bufferView: this.list.length,
      componentType: 5126,
      count: rows.length,
      type: width === 1 ? "SCALAR" : `VEC${width}`,
      min: bound(Math.min),
      max: bound(Math.max),
    });
    this.numbers.push(rows.flat());
    return this.list.length - 1;
  }

  members() {
    const bytes = this.numbers.map((numbers) => Buffer.from(new Float32Array(numbers).buffer));
    const all = Buffer.concat(bytes);
    const offsetOf = (index) => Buffer.concat(bytes.slice(0, index)).length;
    return {
      accessors: this.list,
      bufferViews: bytes.map((view, i) => ({ buffer: 0, byteOffset: offsetOf(i), byteLength: view.length })),
      buffers: [
        { byteLength: all.length, uri: `data:application/octet-stream;base64,${all.toString("base64")}` },
      ],
    };
  }
}

function animation(accessors, face, shapeCount) {
  const times = [[0.25], [0.7], [1.5]];
  const input = accessors.add(times);
  const wavy = (seed, width) => Array.from({ length: width }, (_, i) => Math.sin(seed * 7 + i * 3));
  const keysOf = {
    translation: (seed) => [wavy(seed, 3).map((n) => n / 4)],
    scale: (seed) => [wavy(seed, 3).map((n) => 1 + n / 4)],
    rotation: (seed) => [wavy(seed, 4).map((n) => n / Math.hypot(...wavy(seed, 4)))],
    weights: (seed) => wavy(seed, shapeCount).map((n) => [0.5 + n / 5]),
  };
  const samplers = [];
  const channels = [];
  const add = (node, path, interpolation) => {
    const rows = interpolation === "CUBICSPLINE" ? 9 : 3;
    const output = accessors.add(Array.from({ length: rows }, (_, row) => keysOf[path](row + node)).flat());
    channels.push({ sampler: samplers.length, target: { node, path } });
    samplers.push({ input, output, interpolation });
  };
  for (const [node, interpolation] of ["CUBICSPLINE", "LINEAR", "STEP"].entries()) {
    for (const path of ["translation", "rotation", "scale"]) add(node, path, interpolation);
  }
  add(face, "weights", "CUBICSPLINE");
  return { name: "every kind", samplers, channels };
}

function lookAt(type) {
  const range = (inputMaxValue, degrees) => ({
    inputMaxValue,
    outputScale: type === "bone" ? degrees : degrees / 15,
  });
  return {
    type,
    offsetFromHeadBone: [0, 0.08, 0.08],
    rangeMapHorizontalInner: range(40, 8),
    rangeMapHorizontalOuter: range(20, 14),
    rangeMapVerticalDown: range(45, 12),
    rangeMapVerticalUp: range(15, 7),
  };
}

/** As glTF text. `gaze` is "bone" or "expression". */
export function syntheticVrm(gaze) {
  const bones = skeleton();
  const face = bones.length;
  const accessors = new Accessors();
  const triangle = (height) => ({
    POSITION: accessors.add([
      [0, 0, 0],
      [0.1, 0, 0],
      [0, height, 0],
    ]),
  });
  const names = Object.keys(presets);
  const shapeCount = names.length + 1;
  const targets = Array.from({ length: shapeCount }, (_, index) => triangle(index / 100));
  const expression = (name, index) => {
    const own = { node: face, index, weight: 0.9 };
    return [
      name,
      { ...presets[name], morphTargetBinds: [own, { ...own, index: names.length, weight: 0.2 }] },
    ];
  };
  return JSON.stringify({
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0, face] }],
    nodes: [...bones, { name: "face", mesh: 0 }],
    meshes: [{ primitives: [{ attributes: triangle(0.2), targets, material: 0 }] }],
    materials: [{ name: "skin", pbrMetallicRoughness: { baseColorFactor: [0.8, 0.6, 0.5, 1] } }],
    animations: [animation(accessors, face, shapeCount)],
    ...accessors.members(),
    extensionsUsed: ["VRMC_vrm"],
    extensions: {
      VRMC_vrm: {
        specVersion: "1.0",
        meta: { name: "synthetic", authors: ["Troupe"], licenseUrl: "https://vrm.dev/licenses/1.0/" },
        humanoid: { humanBones: Object.fromEntries(bones.map(({ name }, node) => [name, { node }])) },
        expressions: { preset: Object.fromEntries(names.map(expression)) },
        lookAt: lookAt(gaze),
      },
    },
  });
}
