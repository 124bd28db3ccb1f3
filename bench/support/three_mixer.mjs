// The peer of the crowd benchmarks: three.js's AnimationMixer, blending three looping clips on each character.

import { AnimationClip, AnimationMixer, NumberKeyframeTrack, Object3D } from "three";

export const characters = 1000;
const channels = 52;
const clipSeconds = 4;
const shares = [0.5, 0.3, 0.2];
const ticks = 60;

/** In [0, 1), as in clips.hpp. */
function noise(index) {
  let bits = Math.imul(index + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  return ((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32;
}

/** All channels are packed into one track, which is three.js's fastest form. */
function makeClip(number, keys) {
  const times = Float32Array.from({ length: keys }, (_, k) => (clipSeconds * k) / (keys - 1));
  const values = Float32Array.from({ length: keys * channels }, (_, i) =>
    noise(number * keys * channels + i),
  );
  return new AnimationClip(`clip${number}`, clipSeconds, [new NumberKeyframeTrack(".shapes", times, values)]);
}

function makeCrowd(keys) {
  const clips = shares.map((_, layer) => makeClip(layer, keys));
  return Array.from({ length: characters }, (_, i) => {
    const mixer = new AnimationMixer(Object.assign(new Object3D(), { shapes: new Array(channels).fill(0) }));
    clips.forEach((clip, layer) => {
      const action = mixer.clipAction(clip).setEffectiveWeight(shares[layer]).play();
      action.time = Math.floor(noise(1_000_000 + 3 * i + layer) * clipSeconds * 1000) / 1000;
    });
    return mixer;
  });
}

/** Plays one second, and returns its cost in nanoseconds per channel per layer. */
function playOneSecond(crowd) {
  const start = process.hrtime.bigint();
  for (let tick = 0; tick < ticks; tick++) {
    for (const mixer of crowd) mixer.update(1 / ticks);
  }
  return Number(process.hrtime.bigint() - start) / (ticks * characters * channels * shares.length);
}

/** `ns` is for one channel on one layer. */
export function measurePeer(keys) {
  const crowd = makeCrowd(keys);
  playOneSecond(crowd);
  const checksum = crowd
    .flatMap((mixer) => mixer.getRoot().shapes)
    .reduce((sum, value) => sum + value * value, 0);
  for (let warmUp = 0; warmUp < 4; warmUp++) playOneSecond(crowd);
  const runs = Array.from({ length: 15 }, () => playOneSecond(crowd)).sort((a, b) => a - b);
  const ns = runs[runs.length >> 1];
  return { ns, nsPerCharacter: ns * channels * shares.length, checksum };
}

export const round = (value) => Number(value.toPrecision(3));
