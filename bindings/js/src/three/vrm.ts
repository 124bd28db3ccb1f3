// Puts what three-vrm has made of a VRM, of either version, back into the terms of VRM 1.0.

import type {
  VRM,
  VRMExpression,
  VRMExpressionMaterialColorBind,
  VRMExpressionMorphTargetBind,
  VRMExpressionTextureTransformBind,
  VRMLookAt,
  VRMLookAtBoneApplier,
} from "@pixiv/three-vrm";
import type { Material, Object3D } from "three";
import type { NodeDescription } from "./model.js";

type IndexOf<Item> = (item: Item) => number | undefined;
type Bind = VRMExpressionMorphTargetBind | VRMExpressionMaterialColorBind | VRMExpressionTextureTransformBind;

/** The host may have posed them since they were loaded. */
export function restOfBones({ humanoid }: VRM): Map<Object3D, NodeDescription> {
  const poses = new Map(Object.entries(humanoid.rawRestPose));
  return new Map(
    Object.entries(humanoid.rawHumanBones).map(([name, { node }]) => {
      const { position, rotation } = poses.get(name) ?? {};
      return [node, { translation: position, rotation }];
    }),
  );
}

function describeExpression(
  expression: VRMExpression,
  nodeOf: IndexOf<Object3D>,
  materialOf: IndexOf<Material>,
) {
  const { isBinary, overrideMouth, overrideBlink, overrideLookAt } = expression;
  const morphTargetBinds = [];
  const materialColorBinds = [];
  const textureTransformBinds = [];
  for (const bind of expression.binds as readonly Bind[]) {
    if ("primitives" in bind) {
      const { primitives, index, weight } = bind;
      morphTargetBinds.push(...primitives.map((mesh) => ({ node: nodeOf(mesh), index, weight })));
      continue;
    }
    // An outline has binds of its own, but is painted with its material.
    const material = materialOf(bind.material);
    if (material === undefined) continue;
    if ("targetValue" in bind) {
      const targetValue = [...bind.targetValue.toArray(), bind.targetAlpha];
      materialColorBinds.push({ material, type: bind.type, targetValue });
    } else {
      textureTransformBinds.push({ material, offset: bind.offset.toArray(), scale: bind.scale.toArray() });
    }
  }
  const binds = { morphTargetBinds, materialColorBinds, textureTransformBinds };
  return { isBinary, overrideMouth, overrideBlink, overrideLookAt, ...binds };
}

function describeLookAt({ applier, offsetFromHeadBone }: VRMLookAt): object {
  const maps = applier as VRMLookAtBoneApplier;
  return {
    type: "expressions" in applier ? "expression" : "bone",
    offsetFromHeadBone: offsetFromHeadBone.toArray(),
    rangeMapHorizontalInner: maps.rangeMapHorizontalInner,
    rangeMapHorizontalOuter: maps.rangeMapHorizontalOuter,
    rangeMapVerticalDown: maps.rangeMapVerticalDown,
    rangeMapVerticalUp: maps.rangeMapVerticalUp,
  };
}

export function describeVrm(vrm: VRM, nodeOf: IndexOf<Object3D>, materialOf: IndexOf<Material>): object {
  const bones = Object.entries(vrm.humanoid.rawHumanBones).map(([name, { node }]) => [
    name,
    { node: nodeOf(node) },
  ]);
  const describeAll = (expressions: Record<string, VRMExpression> = {}) =>
    Object.fromEntries(
      Object.entries(expressions).map(([name, each]) => [name, describeExpression(each, nodeOf, materialOf)]),
    );
  const preset = describeAll(vrm.expressionManager?.presetExpressionMap);
  // VRM 0.x has no such preset, so VRoid writes it as a custom expression.
  const { Surprised, ...custom } = describeAll(vrm.expressionManager?.customExpressionMap);
  return {
    humanoid: { humanBones: Object.fromEntries(bones) },
    expressions: { preset: { surprised: Surprised, ...preset }, custom },
    lookAt: vrm.lookAt ? describeLookAt(vrm.lookAt) : undefined,
  };
}

/**
 * `vrm.update` resets the bones and morph targets, and then swings the hair. This has it call `pose` between the
 * two, so it does not matter when the host calls it. Returns a function that undoes that.
 */
export function joinUpdate(vrm: VRM, pose: () => void): () => void {
  const lastToReset = vrm.expressionManager ?? vrm.humanoid;
  const { update } = lastToReset;
  let isJoined = true;
  const joined = () => {
    update.call(lastToReset);
    if (isJoined) pose();
  };
  lastToReset.update = joined;
  return () => {
    isJoined = false;
    if (lastToReset.update === joined) lastToReset.update = update;
  };
}
