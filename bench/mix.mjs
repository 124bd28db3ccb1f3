// Runs bench/mix.cpp, then the same crowd in three.js's AnimationMixer, and compares them.
// Usage: node mix.mjs PROGRAM [SIMD_TARGET]

import { execFileSync } from "node:child_process";
import { REVISION } from "three";
import { characters, checkAgreement, measurePeer, round } from "./support/three_mixer.mjs";

const [program, ...options] = process.argv.slice(2);
console.error("Mixing in Troupe...");
const troupe = JSON.parse(execFileSync(program, options, { encoding: "utf8" }));
const ours = (count, keys, threads = 1) => troupe.ns[`characters:${count}/keys:${keys}/threads:${threads}`];

console.error(`Mixing in three.js r${REVISION}...`);
const cases = [121, 17].map((keys) => {
  const peer = measurePeer(keys);
  checkAgreement(keys, peer.checksum, troupe.checksums[keys]);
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
