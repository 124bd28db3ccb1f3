// The peer of the crowd benchmarks: three.js's AnimationMixer, blending three looping clips on each character.

import { AnimationClip, AnimationMixer, NumberKeyframeTrack, Object3D } from "three";

export const characters = 1000;
export const channels = 52;
export const clipSeconds = 4;
export const shares = [0.5, 0.3, 0.2];
export const ticks = 60;

/** In [0, 1), as in clips.hpp. */
function noise(index) {
  let bits = Math.imul(index + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  return ((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32;
}

export const phaseOf = (character, layer) =>
  Math.floor(noise(1_000_000 + 3 * character + layer) * clipSeconds * 1000) / 1000;

/** All channels are packed into one track, which is three.js's fastest form. */
export function makeClip(number, keys) {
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
      action.time = phaseOf(i, layer);
    });
    return mixer;
  });
}

/** Plays one second, and returns its cost in nanoseconds per channel per layer. */
function playOneSecond(tick) {
  const start = process.hrtime.bigint();
  for (let i = 0; i < ticks; i++) tick();
  return Number(process.hrtime.bigint() - start) / (ticks * characters * channels * shares.length);
}

/** `tick` moves a crowd on by a frame, and `values` lists all its channels. `ns` is for one channel on one layer. */
export function measure(tick, values) {
  playOneSecond(tick);
  const checksum = values().reduce((sum, value) => sum + value * value, 0);
  for (let warmUp = 0; warmUp < 4; warmUp++) playOneSecond(tick);
  const ns = median(Array.from({ length: 15 }, () => playOneSecond(tick)));
  return { ns, nsPerCharacter: ns * channels * shares.length, checksum };
}

export function measurePeer(keys) {
  const crowd = makeCrowd(keys);
  const tick = () => {
    for (const mixer of crowd) mixer.update(1 / ticks);
  };
  return measure(tick, () => crowd.flatMap((mixer) => mixer.getRoot().shapes));
}

export function checkAgreement(keys, peerChecksum, checksum) {
  if (!(Math.abs(peerChecksum / checksum - 1) < 1e-3))
    throw new Error(`with ${keys} keys, three.js gives ${peerChecksum} but Troupe gives ${checksum}`);
}

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

export const round = (value) => Number(value.toPrecision(3));
