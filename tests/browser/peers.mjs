// Runs in the browser. Each function has three.js or three-vrm do what Troupe did, and returns the greatest
// difference of each kind from the poses that print_poses gave.

import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { createVRMAnimationClip, VRMAnimationLoaderPlugin } from "@pixiv/three-vrm-animation";
import { AnimationMixer, Euler, LoopOnce, MathUtils, Quaternion, Vector3 } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

class Differences {
  greatest = {};

  add(kind, size, place) {
    const known = this.greatest[kind];
    const measured = Number.isNaN(size) ? Number.POSITIVE_INFINITY : size;
    if (known === undefined || measured > known.size) this.greatest[kind] = { size: measured, place };
  }

  addLists(kind, theirs, ours, place, unit = 1) {
    for (const [i, value] of ours.entries())
      this.add(kind, Math.abs(theirs[i] - value) / unit, `${place}, #${i}`);
  }
}

/** A loaded file, with its nodes in the file's order. */
class Model {
  static async load(url, Plugin) {
    const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
    if (Plugin) loader.register((parser) => new Plugin(parser));
    const file = await loader.loadAsync(url);
    return new Model(file, await file.parser.getDependencies("node"));
  }

  constructor(file, nodes) {
    this.file = file;
    this.nodes = nodes;
    this.vrm = file.userData.vrm;
    const places = nodes.map((node) => node.getWorldPosition(new Vector3()));
    const reach = (vector) => Math.max(...vector.toArray().map(Math.abs));
    const size = Math.max(...places.map((place) => reach(place.clone().sub(places[0])))) || 1;
    this.sizeInParent = nodes.map(
      (node) => size / (node.parent ? reach(node.parent.getWorldScale(new Vector3())) : 1),
    );
    this.restScale = nodes.map((node) => reach(node.scale) || 1);
  }

  /** A mesh of several primitives is a group of meshes, none of which is a node. */
  meshesOf(index) {
    const node = this.nodes[index];
    const meshes = node.isMesh ? [node] : node.children.filter((child) => !this.nodes.includes(child));
    return meshes.filter((mesh) => mesh.morphTargetInfluences);
  }

  /** Each with its index in the file. Meshes show copies of the materials that the loader lists. */
  shownMaterials() {
    const shown = [];
    this.file.scene.traverse((object) => {
      for (const material of [object.material ?? []].flat()) {
        const index = this.file.parser.associations.get(material)?.materials;
        if (index !== undefined) shown.push([index, material]);
      }
    });
    return shown;
  }

  placeOf(index, pose) {
    return `${this.nodes[index].name} at ${pose.time_ms} ms`;
  }

  compareWeights(pose, differences) {
    for (const [index, { weights }] of pose.nodes.entries()) {
      for (const mesh of weights.length > 0 ? this.meshesOf(index) : [])
        differences.addLists("weight", mesh.morphTargetInfluences, weights, this.placeOf(index, pose));
    }
  }

  compareNode(index, pose, differences) {
    const { translation, rotation, scale } = pose.nodes[index];
    const node = this.nodes[index];
    const place = this.placeOf(index, pose);
    const angle = new Quaternion(...rotation).normalize().angleTo(node.quaternion.clone().normalize());
    differences.add("degrees", MathUtils.radToDeg(angle), place);
    differences.addLists("share", node.position.toArray(), translation, place, this.sizeInParent[index]);
    differences.addLists("share", node.scale.toArray(), scale, place, this.restScale[index]);
  }

  compareBones(names, pose, differences) {
    for (const name of names) {
      const node = this.vrm.humanoid.getRawBoneNode(name);
      if (node) this.compareNode(this.nodes.indexOf(node), pose, differences);
    }
  }

  /** Returns a function that shows the clip at a pose's time. */
  play(clip) {
    const mixer = new AnimationMixer(this.file.scene);
    const action = mixer.clipAction(clip).setLoop(LoopOnce);
    action.clampWhenFinished = true;
    return (pose) => {
      action.reset().play();
      mixer.setTime(pose.time_ms / 1000);
    };
  }

  /** Leaves out springs and constraints, which Troupe does not simulate. */
  updateVrm() {
    this.vrm.humanoid.update();
    this.vrm.lookAt?.update(0);
    this.vrm.expressionManager?.update();
  }
}

async function loadPoses(url) {
  const text = await (await fetch(url)).text();
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** `index` counts back from the last animation if it is negative. */
export async function playAnimation(fileUrl, index, posesUrl) {
  const model = await Model.load(fileUrl);
  const show = model.play(model.file.animations.at(index));
  const differences = new Differences();
  for (const pose of await loadPoses(posesUrl)) {
    show(pose);
    model.compareWeights(pose, differences);
    for (const node of pose.nodes.keys()) model.compareNode(node, pose, differences);
  }
  return differences.greatest;
}

/** A point this many degrees to the avatar's own left, and up. */
function targetFor(vrm, yaw, pitch) {
  const ahead = vrm.meta.metaVersion === "0" ? Math.PI : 0;
  const turn = new Euler(-MathUtils.degToRad(pitch), MathUtils.degToRad(yaw) + ahead, 0, "YXZ");
  return new Vector3(0, 0, 1).applyEuler(turn).add(vrm.lookAt.getLookAtWorldPosition(new Vector3()));
}

/** Asks three-vrm for each pose's expressions and gaze. The head must be at rest. */
export async function applyExpressions(avatarUrl, posesUrl) {
  const model = await Model.load(avatarUrl, VRMLoaderPlugin);
  const { vrm } = model;
  const differences = new Differences();
  for (const pose of await loadPoses(posesUrl)) {
    for (const { expressionName: name } of vrm.expressionManager?.expressions ?? []) {
      const followsGaze = vrm.expressionManager.lookAtExpressionNames.includes(name);
      if (!followsGaze) vrm.expressionManager.setValue(name, pose.channels[`expression.${name}`] ?? 0);
    }
    vrm.lookAt?.lookAt(targetFor(vrm, pose.channels["gaze.yaw"], pose.channels["gaze.pitch"]));
    model.updateVrm();
    model.compareWeights(pose, differences);
    model.compareBones(["leftEye", "rightEye"], pose, differences);
    for (const [index, { color, opacity, name }] of model.shownMaterials())
      differences.addLists("weight", [...color.toArray(), opacity], pose.colours[index], `colour of ${name}`);
  }
  return differences.greatest;
}

/** three-vrm moves the hips from above the origin, and Troupe from where the avatar has them. */
function keepHipsOverFeet(clip, vrm) {
  const [x, , z] = vrm.humanoid.normalizedRestPose.hips.position;
  const name = `${vrm.humanoid.getNormalizedBoneNode("hips").name}.position`;
  const track = clip.tracks.find((each) => each.name === name);
  if (track) track.values = track.values.map((value, i) => value + [x, 0, z][i % 3]);
}

export async function playVrmAnimation(avatarUrl, animationUrl, posesUrl) {
  const model = await Model.load(avatarUrl, VRMLoaderPlugin);
  const [animation] = (await Model.load(animationUrl, VRMAnimationLoaderPlugin)).file.userData.vrmAnimations;
  const clip = createVRMAnimationClip(animation, model.vrm);
  keepHipsOverFeet(clip, model.vrm);
  const show = model.play(clip);
  const differences = new Differences();
  for (const pose of await loadPoses(posesUrl)) {
    show(pose);
    model.updateVrm();
    model.compareBones(Object.keys(model.vrm.humanoid.humanBones), pose, differences);
    for (const { expressionName: name, weight } of model.vrm.expressionManager?.expressions ?? []) {
      const ours = pose.channels[`expression.${name}`];
      if (ours !== undefined)
        differences.add("weight", Math.abs(weight - ours), `${name} at ${pose.time_ms} ms`);
    }
  }
  return differences.greatest;
}
