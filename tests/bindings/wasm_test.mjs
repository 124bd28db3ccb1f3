// node wasm_test.mjs WASM-FOLDER PRINT-SCENARIO PRINT-ACTING

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { declared } from "./header.mjs";

const [folder, printScenario, printActing] = process.argv.slice(2);
if (!existsSync(join(folder, "troupe.wasm"))) {
  console.log("The wasm preset has not been built.");
  process.exit(77);
}

const score = readFileSync(new URL("scenario/scenario.troupe", import.meta.url), "utf8");

const projectFile = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
const bytesOf = (name) => readFileSync(join(folder, `${name}.wasm`));

/** With no imports. Its functions lose their prefix. */
function load(name) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytesOf(name)));
  exports._initialize();
  const heap = () => Buffer.from(exports.memory.buffer);
  const api = Object.fromEntries(
    Object.entries(exports).map(([key, it]) => [key.replace("troupe_", ""), it]),
  );
  return {
    ...api,
    exports,
    view: (at, size) => heap().subarray(at, at + size),
    text: (at) => heap().toString("utf8", at, heap().indexOf(0, at)),
    /** The place and size of a copy, which a zero follows. */
    put(content) {
      const bytes = Buffer.concat([Buffer.from(content), Buffer.alloc(1)]);
      const at = exports.malloc(bytes.length);
      heap().set(bytes, at);
      return [at, bytes.length - 1];
    },
  };
}

test("frames are bit for bit those of the native build", async () => {
  const { default: create } = await import(pathToFileURL(join(folder, "scenario.mjs")));
  const scenario = await create({ wasmBinary: bytesOf("scenario") });
  const room = 1024;
  const summary = scenario._malloc(room);
  for (const seed of [1, 2, 3]) {
    const done = scenario._scenario_perform(scenario.allocateUTF8(score), seed, summary, room);
    assert.equal(done, 1, scenario.UTF8ToString(summary));
    const native = execFileSync(printScenario, [String(seed)], { input: score, encoding: "utf8" });
    assert.equal(scenario.UTF8ToString(summary), native);
  }
});

/** As scenario/print_acting.c. */
function act(troupe, file) {
  const character = troupe.character_rig(
    troupe.avatar_read(...troupe.put(file), 0),
    troupe.put("talk")[0],
    0,
  );
  const performer = troupe.performer_new(character, 3n, 1, 0);
  assert.ok(troupe.performer_emote(performer, troupe.put("happy")[0], 0, 0.75, -1n, 0));
  troupe.performer_look_at(performer, 1, 2, 3);
  const written = [];
  const write = (at, size) => written.push(Buffer.from(troupe.view(at, size)));
  for (let frame = 0; frame < 200; frame++) {
    const mouth = Buffer.alloc(88);
    mouth.writeFloatLE(0.5, 8 + 4 * (frame % 15));
    mouth.writeFloatLE(frame % 40 === 0 ? 1 : 0, 72);
    mouth.writeInt32LE(frame < 150 ? 1 : 0, 80);
    troupe.performer_speak(performer, troupe.put(mouth)[0], 1, BigInt(frame * 31000), 0);
    troupe.performer_advance(performer, BigInt(frame * 33333), 0);
    troupe.pose_update(performer, 0);
    write(troupe.channel_values(performer), 4 * troupe.channel_count(performer));
    write(troupe.pose_nodes(performer), 48 * troupe.pose_node_count(performer));
    write(troupe.pose_morphs(performer), 12 * troupe.pose_morph_count(performer));
  }
  return Buffer.concat(written);
}

test("an avatar's poses are bit for bit those of the native build", () => {
  for (const path of ["examples/world/avatars/Ada.glb", "assets/head.glb"]) {
    const file = projectFile(path);
    const native = execFileSync(printActing, { input: file, maxBuffer: 1 << 26 });
    for (const name of ["avatar", "troupe"])
      assert.ok(act(load(name), file).equals(native), `${name}: ${path}`);
  }
});

test("a talking avatar's two modules leave 40 KiB of 800 for JavaScript", () => {
  const size = gzipSync(bytesOf("voice")).length + gzipSync(bytesOf("avatar")).length;
  assert.ok(size < 760 * 1024, `${size} bytes`);
});

test("voice.wasm hears a voice, and its memory does not grow", () => {
  const voice = load("voice");
  const line = join(folder, "hello.wav");
  execFileSync("flite", ["-t", "Hello", "-o", line]);
  const wav = readFileSync(line);
  const sound = Float32Array.from(
    { length: (wav.length - 44) / 2 },
    (_, i) => wav.readInt16LE(44 + 2 * i) / 32768,
  );
  const lipSync = voice.lip_sync_new(wav.readInt32LE(24), 1, 0);
  const [samples] = voice.put(sound.buffer);
  const frames = voice.malloc(100 * 88);
  const { buffer } = voice.memory;

  let count = voice.lip_sync_push(lipSync, samples, sound.length, frames, 100);
  count += voice.lip_sync_drain(lipSync, frames + count * 88, 100 - count);
  const opening = (frame) => new Float32Array(buffer, frames + frame * 88 + 8, 15).reduce((a, b) => a + b);
  assert.ok(opening(count >> 1) > 0.5);
  assert.equal(opening(count - 1), 0);
  assert.equal(voice.memory.buffer, buffer);
});

test("JavaScript can play a score and draw the screen", () => {
  const troupe = load("troupe");
  const clip = troupe.clip_bake(troupe.score_read(...troupe.put(score), 0), 0, 0, 0);
  const performer = troupe.performer_for_clip(clip, 1n, 0);
  assert.ok(troupe.performer_play(performer, 0, clip, 1n, 0n, 0));
  assert.ok(troupe.performer_advance(performer, 100_000n, 0));
  assert.equal(troupe.text(troupe.channel_name(performer, 0)), "face.angle");

  const greens = troupe.view(troupe.screen_draw(performer, 0), 184 * 96 * 4).filter((_, i) => i % 4 === 1);
  assert.ok(greens.filter((green) => green > 100).length > 1000);
});

test("a bad file gives JavaScript a message", () => {
  for (const troupe of [load("troupe"), load("avatar")]) {
    const messages = troupe.messages_new();
    assert.equal(troupe.score_read(...troupe.put('{\n"troupe" 1}'), messages), 0);
    assert.match(troupe.text(troupe.messages_text(messages)), /^line 2, column \d+: error/);
  }
});

test("avatar.wasm reads .troupe files, and says so of any other", () => {
  const troupe = load("avatar");
  const messages = troupe.messages_new();
  assert.equal(troupe.score_timeline_count(troupe.score_read(...troupe.put(score), 0)) > 0, true);
  for (const other of ['{"Pattern": []}', projectFile("assets/head.glb")]) {
    assert.equal(troupe.score_read(...troupe.put(other), messages), 0);
    assert.match(troupe.text(troupe.messages_text(messages)), /only \.troupe files are read here/);
  }
});

test("every function takes null pointers, with any numbers", () => {
  const { exports } = load("troupe");
  for (const [name, parameters] of declared) {
    for (const number of [0, 1, -1]) {
      const given = (text) => (text.includes("*") ? 0 : text.includes("int64_t") ? BigInt(number) : number);
      assert.doesNotThrow(() => exports[name](...parameters.map(given)), name);
    }
  }
});

test("running out of memory is a message, and the module carries on", () => {
  const troupe = load("avatar");
  const messages = troupe.messages_new();
  const file = troupe.put(projectFile("examples/world/avatars/Ada.glb"));
  const spare = Array.from({ length: 128 }, () => troupe.malloc(1 << 15));
  for (let size = 1 << 30; size >= 8; size >>= 1) while (troupe.malloc(size) !== 0);

  const perform = () => {
    const avatar = troupe.avatar_read(...file, messages);
    const character = avatar && troupe.character_rig(avatar, 0, messages);
    const performer = character && troupe.performer_new(character, 0n, 1, messages);
    const done = performer && troupe.pose_update(performer, messages);
    troupe.performer_free(performer);
    troupe.character_free(character);
    troupe.avatar_free(avatar);
    return done;
  };
  let failures = 0;
  for (; !perform(); failures++) {
    assert.equal(troupe.text(troupe.messages_text(messages)), "error: out of memory\n");
    assert.ok(spare.length > 0);
    troupe.free(spare.pop());
  }
  assert.ok(failures > 3);
});
