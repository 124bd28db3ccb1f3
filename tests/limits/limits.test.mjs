// Each limit of docs/command-line.md is tried just past its edge, under a cap on memory and processor time. Where
// that is cheap, the edge itself must be accepted.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const root = fileURLToPath(new URL("../..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "troupe-limits-"));
after(() => rmSync(folder, { recursive: true }));

const MiB = 2 ** 20;
const dayMs = 86_400_000;

/** `size` pads it with zeros, which take no room on the disk. */
function file(name, content, size) {
  const isRaw = typeof content === "string" || content instanceof Buffer;
  writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content));
  if (size) truncateSync(join(folder, name), size);
  return name;
}

function troupe(words, mib = 128) {
  const caps = [`--data=${mib * MiB}`, "--cpu=120"];
  return spawnSync("prlimit", [...caps, join(root, "build/troupe"), ...words], {
    cwd: folder,
    encoding: "utf8",
  });
}

function accepts(...words) {
  const { status, stdout, stderr } = troupe(words);
  assert.equal(status, 0, stdout + stderr);
  return stdout + stderr;
}

function refuses(words, limit, mib) {
  const { status, stdout, stderr } = troupe(words, mib);
  assert.match(stdout + stderr, limit);
  assert.equal(status, 1);
}

const range = (count) => Array.from({ length: count }, (_, index) => index);
const score = (timelines, effects = []) => ({ troupe: 1, effects, timelines });
const curve = (endMs) => ({
  name: "a",
  type: "curve",
  channel: "a",
  items: [0, endMs].map((time_ms) => ({ time_ms, value: 1 })),
});
const launches = (effect, times) => ({
  name: "b",
  type: "launch",
  items: times.map((time_ms) => ({ time_ms, effect })),
});
const tap = { name: "tap", type: "haptic", kind: "transient" };

/** `make` gives a file's content for a number. */
function testEdge(what, name, edge, make, limit, command = "check") {
  test(what, () => {
    accepts(command, file(name, make(edge)));
    refuses([command, file(name, make(edge + 1))], limit);
  });
}

test("a score, clip or schema of over 256 MiB", () => {
  refuses(["info", file("a.troupe", '{"troupe": 1', 256 * MiB + 1)], /limit of 256 MiB/);
  refuses(["check", file("a.json", '{"clip": [', 256 * MiB + 1)], /limit of 256 MiB/);
  refuses(["schema", file("a.schema", "package a;", 256 * MiB + 1)], /limit of 256 MiB/);
});

test("an avatar of over 1 GiB, as it stands or unpacked", () => {
  const limit = /limit of (1 GiB|1024 MiB)/;
  refuses(["rig", file("a.glb", "glTF\x02\0\0\0", 1024 * MiB + 1)], limit);
  const count = 256 * MiB + 1;
  const compression = { buffer: 0, byteLength: 4, byteStride: 4, count, mode: "ATTRIBUTES" };
  const packed = {
    asset: { version: "2.0" },
    buffers: [
      { byteLength: 4, uri: "data:application/octet-stream;base64,AAAAAA==" },
      { byteLength: 4 * count, extensions: { EXT_meshopt_compression: { fallback: true } } },
    ],
    bufferViews: [{ buffer: 1, byteLength: 4 * count, extensions: { EXT_meshopt_compression: compression } }],
  };
  refuses(["rig", file("a.gltf", packed)], limit);
});

test("a snapshot that unpacks to over 1 GiB", () => {
  const bomb = Buffer.concat([...Array(1024).fill(gzipSync(Buffer.alloc(MiB))), gzipSync(Buffer.alloc(1))]);
  refuses(["snapshot", file("a.snapshot", bomb), "-o", "out.json"], /limit of (1 GiB|1024 MiB)/);
});

testEdge(
  "nesting in JSON",
  "a.troupe",
  128,
  (depth) =>
    `{"troupe": 1, "timelines": [{"name": "a"}], "x": ${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`,
  /128/,
);

testEdge(
  "nesting in XML",
  "a.ivs",
  128,
  (depth) =>
    `<ivs-file><effects><basis-effect name="a" type="magsweep" duration="9" magnitude="9"/></effects>${"<a>".repeat(depth - 1)}${"</a>".repeat(depth - 1)}</ivs-file>`,
  /128/,
);

testEdge(
  "nesting in a schema",
  "a.schema",
  128,
  (depth) =>
    `package a; ${range(depth)
      .map((level) => `type T${level} {`)
      .join("")}${"}".repeat(depth)}`,
  /128/,
  "schema",
);

testEdge(
  "timelines inside timelines",
  "a.troupe",
  128,
  (depth) =>
    score(
      range(depth).map((at) => ({
        name: `${at}`,
        tracks: [at + 1 < depth ? launches(`${at + 1}`, [0]) : curve(1)],
      })),
    ),
  /128/,
);

testEdge(
  "a timeline's length",
  "a.troupe",
  dayMs,
  (ms) => score([{ name: "a", tracks: [curve(ms)] }]),
  /24 hours/,
);

testEdge(
  "repeats inside repeats",
  "a.troupe",
  4,
  (depth) =>
    score([
      {
        name: "a",
        tracks: [curve(99)],
        repeats: range(depth).map((at) => ({ start_ms: at, end_ms: 99 - at })),
      },
    ]),
  /(4|four) deep|limit of 4/,
);

testEdge(
  "a haptic launch's start",
  "a.troupe",
  900_000,
  (ms) => score([{ name: "a", tracks: [launches("tap", [ms])] }], [tap]),
  /900,?000 ms/,
);

test("over 5,000,000 items in a score", () => {
  const items = `${'{"time_ms":0},'.repeat(5_000_000)}{"time_ms":0}`;
  const text = `{"troupe":1,"timelines":[{"name":"a","tracks":[{"name":"a","type":"record_heading","items":[${items}]}]}]}`;
  refuses(["info", file("a.troupe", text)], /5,?000,?000/, 2048);
});

test("over 5,000,000 items in an export", () => {
  const repeats = [{ start_ms: 0, end_ms: 10, count: 5_000_000 }];
  const heading = { name: "c", type: "record_heading", items: [{ time_ms: 0 }] };
  const name = file(
    "a.troupe",
    score([{ name: "a", tracks: [launches("tap", [0]), heading], repeats }], [tap]),
  );
  for (const output of ["out.ahap", "out.bin"]) refuses(["convert", name, "-o", output], /5,?000,?000/);
});

test("what plays for over 24 hours needs --until", () => {
  const repeats = [{ start_ms: 0, end_ms: dayMs / 2 + 1 }];
  const name = file("a.troupe", score([{ name: "a", tracks: [launches("tap", [0])], repeats }], [tap]));
  for (const words of [
    ["convert", name, "-o", "out.ahap"],
    ["render", name, "-o", "out.gif"],
    ["sample", name],
  ])
    refuses(words, /--until/);
  accepts("convert", name, "-o", "out.ahap", "--until", "100");
});

test("repeats that outgrow the time type", () => {
  const repeats = range(4).map((at) => ({ start_ms: at, end_ms: dayMs - at, count: 1_000_000 }));
  refuses(
    ["check", file("a.troupe", score([{ name: "a", tracks: [curve(9)], repeats }]))],
    /limit|longer than/,
  );
});

test("over 256 launches at once", () => {
  const hum = { name: "hum", type: "haptic", kind: "magsweep", duration_ms: 1000 };
  const check = (count) =>
    accepts(
      "check",
      file("a.troupe", score([{ name: "a", tracks: [launches("hum", range(count))] }], [hum])),
    );
  assert.doesNotMatch(check(256), /256/);
  assert.match(check(257), /256/);
});

test("a recording of over 24 hours, or at too low or high a rate", () => {
  const wave = (rate, samples) => {
    const header = Buffer.from(
      "RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0........\x01\0\x08\0data....",
      "latin1",
    );
    for (const [at, value] of [
      [4, samples + 36],
      [24, rate],
      [28, rate],
      [40, samples],
    ])
      header.writeUInt32LE(value, at);
    return file("a.wav", header, header.length + samples);
  };
  for (const command of ["lipsync", "perform", "haptics"])
    refuses(
      [command, wave(1000, dayMs + 1), "-o", command === "lipsync" ? "out.tsv" : "out.troupe"],
      /24 hours/,
    );
  for (const rate of [1000, 768_000]) accepts("lipsync", wave(rate, rate / 10));
  for (const rate of [999, 768_001]) refuses(["lipsync", wave(rate, 100)], /1,?000 to 768,?000/);
});

test("a picture of over 8192 pixels a side", () => {
  const picture = readFileSync(join(root, "examples/sprites/snore.png"));
  picture.writeUInt32BE(8193, 16);
  mkdirSync(join(folder, "puppet"));
  file("puppet/head.png", picture);
  const greeting = join(root, "examples/greeting.troupe");
  refuses(["render", greeting, "--character", "puppet/", "-o", "out.gif"], /8192 × 8192/);
  const { status, stderr } = troupe(["render", greeting, "--size", "8193x10", "-o", "out.gif"]);
  assert.match(stderr, /8192/);
  assert.equal(status, 2);
});
