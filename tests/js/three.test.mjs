import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { VRMUtils } from "@pixiv/three-vrm";
import * as THREE from "three";
import { Troupe, visemes } from "../../build/js/index.js";
import { Avatar } from "../../build/js/three/index.js";
import { syntheticVrm } from "../browser/synthetic_vrm.mjs";
import { scratch } from "../studio/page/scratch.mjs";
import { gapBetween, holding, load, poseOf } from "./avatars.mjs";

const still = { seed: 1, spontaneous: false };
const person = "examples/world/avatars/Ada.glb";
const corpus = process.env.TROUPE_CORPUS && join(process.env.TROUPE_CORPUS, "face/data/avatars");
const withCorpus = { skip: !corpus && "TROUPE_CORPUS is not set" };

function run(seconds, ...steps) {
  for (let frame = 0; frame < 30 * seconds; frame++) for (const step of steps) step.update(1 / 30);
}

function act(avatar) {
  avatar.speak(holding("aa", visemes));
  avatar.lookAt(new THREE.Vector3(2, 1.5, 2));
  if (avatar.emotes.includes("smile")) avatar.emote("smile", { holdSeconds: Number.POSITIVE_INFINITY });
}

function assertAlike(root, other) {
  const { name, gap } = gapBetween(poseOf(root), poseOf(other));
  assert.ok(gap < 0.01, `${name} differs by ${gap}`);
}

function find(root, pattern) {
  return root.getObjectsByProperty("isObject3D", true).find(({ name }) => pattern.test(name));
}

function faceWith(...shapes) {
  const face = new THREE.Mesh();
  face.morphTargetDictionary = Object.fromEntries(shapes.map((name, index) => [name, index]));
  face.morphTargetInfluences = shapes.map(() => 0);
  return face;
}

test("a bare mesh speaks over the host's own weights, and leaves them as they were", async (t) => {
  t.mock.method(console, "warn", () => {});
  const face = faceWith("viseme_aa", "viseme_PP", "ears");
  const avatar = await Avatar.rig(face, still);
  face.morphTargetInfluences = [0.25, 0, 0.5];
  avatar.speak(holding("aa", visemes));
  run(0.5, avatar);
  assert.deepEqual(face.morphTargetInfluences, [1, 0, 0.5]);
  avatar.dispose();
  assert.deepEqual(face.morphTargetInfluences, [0.25, 0, 0.5]);
  assert.throws(() => avatar.update(), /avatar has been disposed of/);
});

test("an avatar whose mouth cannot move says so, and what is no avatar is refused", async (t) => {
  const { mock } = t.mock.method(console, "warn", () => {});
  await Avatar.rig(faceWith("ears"));
  assert.match(mock.calls.map((call) => call.arguments).join(), /mouth/);
  await assert.rejects(Avatar.rig("me.glb"), /what GLTFLoader has loaded/);
});

test("a loader's result and its bare scene perform alike", async () => {
  const [file, bare, unrigged] = await Promise.all([load(person), load(person), load(person)]);
  const avatars = [await Avatar.rig(file, still), await Avatar.rig(bare.scene, still)];
  avatars.forEach(act);
  run(0.8, ...avatars);
  assertAlike(file.scene, bare.scene);
  assert.ok(gapBetween(poseOf(file.scene), poseOf(unrigged.scene)).gap > 0.3);
});

test("the head turns towards a target in the world, wherever the avatar stands", async () => {
  const gltf = await load(person);
  const head = find(gltf.scene, /^head$/i);
  const avatar = await Avatar.rig(gltf, { ...still, idle: "none" });
  new THREE.Group()
    .add(gltf.scene)
    .translateX(5)
    .rotateY(Math.PI / 2);
  const target = new THREE.Object3D();
  avatar.lookAt(target);
  for (const side of [1, -1]) {
    target.position.set(7, 1.5, 2 * side);
    run(2, avatar);
    assert.ok(side * head.getWorldDirection(new THREE.Vector3()).z > 0.2);
  }
});

test("a mixer keeps the bones that it moves, and gestures add to them without drifting", async () => {
  const gltf = await load(person);
  const [head, arm] = [find(gltf.scene, /^head$/i), find(gltf.scene, /leftUpperArm|LeftArm/i)];
  const turn = new THREE.Quaternion().setFromEuler(new THREE.Euler(0, 0, 0.4));
  const tracks = [head, arm].map(
    ({ uuid }) => new THREE.QuaternionKeyframeTrack(`${uuid}.quaternion`, [0], [...turn]),
  );
  const mixer = new THREE.AnimationMixer(gltf.scene);
  mixer.clipAction(new THREE.AnimationClip("lean", 1, tracks)).play();
  const avatar = await Avatar.rig(gltf, still);
  run(1, mixer, avatar);
  assert.ok(arm.quaternion.angleTo(turn) < 0.002);
  avatar.emote("nod");
  let furthest = 0;
  run(4, mixer, avatar, { update: () => (furthest = Math.max(furthest, head.quaternion.angleTo(turn))) });
  assert.ok(furthest > 0.05 && furthest < 0.5, `the nod reached ${furthest}`);
  assert.ok(head.quaternion.angleTo(turn) < 0.002);
});

test("an avatar plays its own engine's clips, and explains another's", async () => {
  const troupe = await Troupe.load();
  const file = readFileSync("examples/world/scores/wave.troupe");
  const [small, whole, idle] = await Promise.all([load(person), load(person), load(person)]);
  const avatars = await Promise.all([
    Avatar.rig(small, still),
    Avatar.rig(whole, { ...still, troupe }),
    Avatar.rig(idle, still),
  ]);
  assert.throws(() => avatars[0].play(troupe.readScore(file).bake()), /avatar.readScore/);
  avatars[0].play(avatars[0].readScore(file).bake());
  avatars[1].play(troupe.readScore(file).bake());
  run(1, ...avatars);
  assertAlike(small.scene, whole.scene);
  assert.ok(gapBetween(poseOf(small.scene), poseOf(idle.scene)).gap > 0.2);
});

test("a VRM's colours and gaze by expressions survive vrm.update, and its own methods come back", async () => {
  const path = join(scratch, "synthetic.gltf");
  writeFileSync(path, syntheticVrm("expression"));
  const [file, live] = [await load(path), await load(path, { withVrm: true })];
  const { vrm } = live.userData;
  const { update } = vrm.expressionManager;
  const avatars = [await Avatar.rig(file, still), await Avatar.rig(vrm, still)];
  for (const avatar of avatars) {
    avatar.lookAt(new THREE.Vector3(2, 1.5, 2));
    avatar.emote("surprised", { holdSeconds: Number.POSITIVE_INFINITY });
  }
  const colours = () => [file, live].map(({ scene }) => find(scene, /face/).material.color.g.toFixed(2));
  run(1, ...avatars, vrm);
  assertAlike(file.scene, live.scene);
  assert.deepEqual(colours(), ["0.20", "0.20"]);
  for (const avatar of avatars) avatar.stopEmote("surprised");
  run(1.5, ...avatars, vrm);
  assert.deepEqual(colours(), ["0.60", "0.60"]);
  avatars[1].dispose();
  assert.equal(vrm.expressionManager.update, update);
});

test("real avatars perform alike from their files and from their scenes", withCorpus, async (t) => {
  t.mock.method(console, "warn", () => {});
  for (const name of readdirSync(corpus).filter((each) => /\.(glb|vrm)$/.test(each))) {
    const isVrm = name.endsWith(".vrm");
    const [file, live] = [await load(join(corpus, name)), await load(join(corpus, name), { withVrm: isVrm })];
    const avatars = [await Avatar.rig(file, still), await Avatar.rig(live.userData.vrm ?? live.scene, still)];
    assert.deepEqual([...avatars[1].emotes].sort(), [...avatars[0].emotes].sort(), name);
    avatars.forEach(act);
    run(0.8, ...avatars);
    await t.test(name, () => assertAlike(file.scene, live.scene));
  }
});

test("morph targets that one primitive names are found on each part of its mesh", async (t) => {
  t.mock.method(console, "warn", () => {});
  const parts = [faceWith("0", "1"), faceWith("0", "1")];
  parts[0].geometry.userData.targetNames = ["viseme_aa", "viseme_PP"];
  const avatar = await Avatar.rig(new THREE.Group().add(...parts), still);
  avatar.speak(holding("PP", visemes));
  run(0.5, avatar);
  for (const part of parts) assert.deepEqual(part.morphTargetInfluences, [0, 1]);
});

test("a VRM has the same visemes through three-vrm as from its file", withCorpus, async () => {
  const path = join(corpus, "cool_loops.vrm");
  const [file, live] = [await load(path), await load(path, { withVrm: true })];
  VRMUtils.removeUnnecessaryVertices(live.scene);
  const avatars = [await Avatar.rig(file, still), await Avatar.rig(live.userData.vrm, still)];
  assert.doesNotMatch(avatars[1].notes.join(), /viseme/);
  for (const avatar of avatars) avatar.speak(holding("TH", visemes));
  run(0.5, ...avatars);
  assertAlike(file.scene, live.scene);
});

test("a VRM speaks whether vrm.update comes before, after or never", withCorpus, async (t) => {
  t.mock.method(console, "warn", () => {});
  const results = [];
  for (const order of [
    (avatar) => [avatar],
    (avatar, vrm) => [avatar, vrm],
    (avatar, vrm) => [vrm, avatar],
  ]) {
    const gltf = await load(join(corpus, "cool_loops.vrm"), { withVrm: true });
    const { vrm } = gltf.userData;
    VRMUtils.rotateVRM0(vrm);
    VRMUtils.combineMorphs(vrm);
    vrm.springBoneManager = null;
    const avatar = await Avatar.rig(gltf, still);
    act(avatar);
    run(0.8, ...order(avatar, vrm));
    const [face] = vrm.expressionManager.getExpression("aa").binds;
    assert.ok(face.primitives[0].morphTargetInfluences[face.index] > 0.5);
    results.push(vrm.scene);
  }
  assertAlike(results[0], results[1]);
  assertAlike(results[0], results[2]);
});
