// The npm package in Node: the crowd of bench/mix.mjs beside three.js's AnimationMixer, and live lip sync.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { REVISION } from "three";
import { Troupe } from "../build/js/index.js";
import {
  channels,
  characters,
  checkAgreement,
  makeClip,
  measure,
  measurePeer,
  median,
  phaseOf,
  round,
  ticks,
} from "./support/three_mixer.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const troupe = await Troupe.load();

/** Mixed upwards, these come to the peer's shares. */
const layerWeights = [1, 0.375, 0.2];

function bake(peerClip) {
  const [{ times, values }] = peerClip.tracks;
  const track = {
    name: "shapes",
    type: "curve",
    channels: Array.from({ length: channels }, (_, i) => `shape${i}`),
    items: Array.from(times, (time, key) => ({
      time_ms: 1000 * time,
      values: [...values.subarray(key * channels, (key + 1) * channels)],
    })),
  };
  return troupe
    .readScore(JSON.stringify({ troupe: 1, timelines: [{ name: "clip", tracks: [track] }] }))
    .bake();
}

function measureOurs(keys) {
  const clips = layerWeights.map((_, layer) => bake(makeClip(layer, keys)));
  const crowd = Array.from({ length: characters }, (_, i) => {
    const performer = troupe.performer(clips[0]);
    clips.forEach((clip, layer) => {
      performer.play(clip, { layer, loops: Number.POSITIVE_INFINITY });
      performer.setWeight(layerWeights[layer], { layer });
      performer.seek(phaseOf(i, layer), { layer });
    });
    return performer;
  });
  // Each frame's values are fetched, since the peer's end up in JavaScript too.
  const frames = [];
  let count = 0;
  const tick = () => {
    const seconds = ++count / ticks;
    for (let i = 0; i < crowd.length; i++) {
      crowd[i].advance(seconds);
      frames[i] = crowd[i].channels;
    }
  };
  return measure(tick, () => crowd.flatMap((performer) => [...performer.channels]));
}

/** Speech at 48 kHz, in the blocks that a worklet gets. */
function speechBlocks() {
  const file = join(root, "build/bench_wasm.wav");
  execFileSync("flite", ["-voice", "slt", "-f", join(root, "examples/line.txt"), "-o", file]);
  const wave = new Int16Array(new Uint8Array(readFileSync(file).subarray(44)).buffer);
  const samples = Float32Array.from({ length: 3 * wave.length }, (_, i) => wave[Math.floor(i / 3)] / 32768);
  return Array.from({ length: samples.length >> 7 }, (_, i) => samples.subarray(128 * i, 128 * (i + 1)));
}

function lipSyncPercent() {
  const blocks = speechBlocks();
  const lipSync = troupe.liveLipSync(48_000);
  const hearAll = () => {
    const before = process.cpuUsage();
    const frames = blocks.reduce((count, block) => count + lipSync.push(block).length, 0);
    const { user, system } = process.cpuUsage(before);
    return (100 * (user + system)) / 1e6 / (frames / 100);
  };
  return median(Array.from({ length: 21 }, hearAll));
}

console.error(`Mixing in Troupe and in three.js r${REVISION}...`);
const cases = [121, 17].map((keys) => {
  const [ours, peer] = [measureOurs(keys), measurePeer(keys)];
  checkAgreement(keys, peer.checksum, ours.checksum);
  return { keys, three_ns: round(peer.ns), troupe_ns: round(ours.ns), ratio: round(peer.ns / ours.ns) };
});

console.log("Nanoseconds per channel per layer:");
console.table(cases);
console.log(
  JSON.stringify({
    ratio: Math.min(...cases.map((each) => each.ratio)),
    lip_sync_percent_of_core: round(lipSyncPercent()),
    engine: `V8 ${process.versions.v8}`,
    cases,
  }),
);
