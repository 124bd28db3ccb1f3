// Runs bench/crowd.cpp, and compares one whole character with one of the mix benchmark's in three.js.
// Usage: node crowd.mjs PROGRAM

import { execFileSync } from "node:child_process";
import { REVISION } from "three";
import { measurePeer, round } from "./support/three_mixer.mjs";

console.error("Performing in Troupe...");
const { ns, ...troupe } = JSON.parse(execFileSync(process.argv[2], { encoding: "utf8" }));
console.error(`Mixing in three.js r${REVISION}...`);
const peer = Math.min(...[121, 17].map((keys) => measurePeer(keys).nsPerCharacter));

console.log(
  JSON.stringify({ ratio: round(peer / ns), troupe_ns: round(ns), three_ns: round(peer), ...troupe }),
);
