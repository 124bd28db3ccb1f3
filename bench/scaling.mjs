// What ten times the input costs. Each job of `troupe` runs on an input and on one of ten times the size, and the
// figures are the ratios of their processor times and of their peak memory.
// Usage: node scaling.mjs PROGRAM [JOB...]

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const [program, ...chosen] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "troupe-scaling-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

const list = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const wobble = (index) => ((index * 37) % 100) / 100;

function file(name, content) {
  const isRaw = typeof content === "string" || content instanceof Buffer;
  writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content));
  return name;
}

function measureOnce(words) {
  rmSync(join(folder, "out.troupe"), { force: true }); // A score is read before it is replaced.
  const timing = ["-o", "cost", "-f", "%U %S %M"];
  execFileSync("time", [...timing, program, ...words], { cwd: folder, stdio: "ignore" });
  const [user, system, kib] = readFileSync(join(folder, "cost"), "utf8").split(" ").map(Number);
  return { seconds: user + system, mib: kib / 1024 };
}

/** The quicker of two runs. */
const measure = (words) => [measureOnce(words), measureOnce(words)].sort((a, b) => a.seconds - b.seconds)[0];

function converted(input, output) {
  measureOnce(["convert", input, "-o", output]);
  return output;
}

const score = (timelines, effects) => file("in.troupe", { troupe: 1, effects, timelines });
const tracks = (all, effects) => score([{ name: "a", tracks: all }], effects);
const curve = (channel, keys) => ({
  name: channel,
  type: "curve",
  channel,
  items: list(keys, (at) => ({ time_ms: 66 * at, value: wobble(at) })),
});
const launches = (count, effect) => ({
  name: "launches",
  type: "launch",
  items: list(count, (at) => ({ time_ms: 40 * at, effect: effect(at), magnitude: wobble(at) })),
});
const hum = (name) => ({ name, type: "haptic", kind: "magsweep", duration_ms: 30, fade_ms: 10 });

const keys = (count) => tracks([curve("a", count)]);
const face = (count) => tracks([curve("face.center_x", count)]);
const touch = (count) => tracks([launches(count, () => "hum")], [hum("hum")]);
const library = (count) =>
  tracks(
    [launches(count, String)],
    list(count, (at) => hum(`${at}`)),
  );
const wide = (count) => tracks(list(count, (at) => curve(`c${at}`, 3)));
const clips = (count) =>
  score(list(count, (at) => ({ name: `clip${at}`, tracks: [curve("face.center_x", 3)] })));

function voice(seconds) {
  const spoken = readFileSync(new URL("../examples/sounds/hello.wav", import.meta.url));
  const samples = spoken.subarray(spoken.indexOf("data") + 8);
  const header = Buffer.from(spoken.subarray(0, spoken.length - samples.length));
  const size = seconds * header.readUInt32LE(28);
  header.writeUInt32LE(size + header.length - 8, 4);
  header.writeUInt32LE(size, header.length - 4);
  return file("in.wav", Buffer.concat([header, Buffer.alloc(size, samples)]));
}

const nodes = (count) =>
  file("in.gltf", {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: list(count, (at) => ({
      name: "bone",
      children: 2 * at + 2 < count ? [2 * at + 1, 2 * at + 2] : undefined,
    })),
  });
const types = (count) =>
  file(
    "in.schema",
    `package a;${list(count, (at) => `type T${at} { option<T${(at + 1) % count}> next = 1; }\n`).join("")}`,
  );
const entities = (count) =>
  file(
    "in.json",
    list(count, (at) => ({ __entity_id: at + 1, "improbable.Position": { coords: { x: at } } })),
  );

const check = (make) => (size) => ["check", make(size)];
const write = (make, output) => (size) => ["convert", make(size), "-o", output];
const read = (make, name) => (size) => ["convert", converted(make(size), name), "-o", "out.troupe"];

/** For each: the smaller size, and the arguments for a size. */
const jobs = {
  "keys, checked": [50_000, check(keys)],
  "keys, sampled": [10_000, (size) => ["sample", keys(size)]],
  "tracks, checked": [5000, check(wide)],
  "tracks, saved": [5000, write(wide, "out.troupe")],
  "effects, checked": [2000, check(library)],
  "clips, checked": [2000, check(clips)],
  "clips, to vector-bin": [1000, write(clips, "out.bin")],
  "to vector-json": [3000, write(face, "out.json")],
  "from vector-bin": [3000, read(face, "in.bin")],
  ...Object.fromEntries(
    ["ahap", "haptic", "ivs", "xml"].flatMap((kind) => [
      [`to ${kind}`, [2000, write(touch, `out.${kind}`)]],
      [`from ${kind}`, [2000, read(touch, `in.${kind}`)]],
    ]),
  ),
  "effects, to ivs": [2000, write(library, "out.ivs")],
  "to wav": [2000, write(touch, "out.wav")],
  "nodes, rigged": [5000, (size) => ["rig", nodes(size)]],
  lipsync: [120, (size) => ["lipsync", voice(size)]],
  perform: [120, (size) => ["perform", voice(size), "-o", "out.troupe"]],
  haptics: [120, (size) => ["haptics", voice(size), "-o", "out.troupe"]],
  "types, compiled": [5000, (size) => ["schema", types(size), "--bundle", "out.json"]],
  "entities, packed": [20_000, (size) => ["snapshot", entities(size), "-o", "out.snapshot"]],
};

const round = (value) => Number(value.toPrecision(3));
const figures = {};
for (const [name, [size, words]] of Object.entries(jobs)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  const [small, large] = [size, 10 * size].map((each) => measure(words(each)));
  figures[name] = {
    time: round(large.seconds / small.seconds),
    memory: round(large.mib / small.mib),
    seconds: round(large.seconds),
    mib: round(large.mib),
  };
  console.error(name, JSON.stringify(figures[name]));
}
const worst = (what) => Math.max(...Object.values(figures).map((each) => each[what]));
console.log(JSON.stringify({ worst_time: worst("time"), worst_memory: worst("memory"), jobs: figures }));
