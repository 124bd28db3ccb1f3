// Runs bench/mix.cpp, then the same crowd in three.js's AnimationMixer, and compares them.
// Usage: node mix.mjs PROGRAM [SIMD_TARGET]

import { execFileSync } from "node:child_process";
import { AnimationClip, AnimationMixer, NumberKeyframeTrack, Object3D, REVISION } from "three";

const characters = 1000;
const channels = 52;
const clipSeconds = 4;
const shares = [0.5, 0.3, 0.2];
const ticks = 60;

/** In [0, 1), as in mix.cpp. */
function noise(index) {
  let bits = Math.imul(index + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  return ((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32;
}

/** All channels are packed into one track, which is three.js's fastest form. */
function makeClip(number, keys) {
  const times = Float32Array.from({ length: keys }, (_, k) => (clipSeconds * k) / (keys - 1));
  const values = Float32Array.from({ length: keys * channels }, (_, i) => noise(number * keys * channels + i));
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

function measurePeer(keys) {
  const crowd = makeCrowd(keys);
  playOneSecond(crowd);
  const checksum = crowd.flatMap((mixer) => mixer.getRoot().shapes).reduce((sum, value) => sum + value * value, 0);
  for (let warmUp = 0; warmUp < 4; warmUp++) playOneSecond(crowd);
  const runs = Array.from({ length: 15 }, () => playOneSecond(crowd)).sort((a, b) => a - b);
  return { ns: runs[runs.length >> 1], checksum };
}

const round = (value) => Number(value.toPrecision(3));

const [program, ...options] = process.argv.slice(2);
console.error("Mixing in Troupe...");
const troupe = JSON.parse(execFileSync(program, options, { encoding: "utf8" }));
const ours = (count, keys, threads = 1) => troupe.ns[`characters:${count}/keys:${keys}/threads:${threads}`];

console.error(`Mixing in three.js r${REVISION}...`);
const cases = [121, 17].map((keys) => {
  const peer = measurePeer(keys);
  if (!(Math.abs(peer.checksum / troupe.checksums[keys] - 1) < 1e-3)) {
    throw new Error(`with ${keys} keys, three.js gives ${peer.checksum} but Troupe gives ${troupe.checksums[keys]}`);
  }
  return {
    keys,
    three_ns: round(peer.ns),
    troupe_ns: round(ours(characters, keys)),
    ratio: round(peer.ns / ours(characters, keys)),
    troupe_ns_100k: round(ours(100_000, keys)),
    ratio_100k: round(peer.ns / ours(100_000, keys)),
  };
});

console.log("Nanoseconds per channel per layer:");
console.table(cases);
console.log(
  JSON.stringify({
    ratio: Math.min(...cases.map((each) => each.ratio)),
    ratio_100k: Math.min(...cases.map((each) => each.ratio_100k)),
    two_thread_speedup: round(ours(100_000, 121) / ours(100_000, 121, 2)),
    bytes_per_character: troupe.bytes_per_character,
    tick_allocations: troupe.tick_allocations,
    target: troupe.target,
    cases,
  }),
);
