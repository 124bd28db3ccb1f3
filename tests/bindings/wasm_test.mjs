// node wasm_test.mjs WASM-FOLDER PRINT-SCENARIO

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";

const [folder, printScenario] = process.argv.slice(2);
if (!existsSync(join(folder, "troupe.wasm"))) {
  console.log("The wasm preset has not been built.");
  process.exit(77);
}

const score = readFileSync(new URL("scenario/scenario.troupe", import.meta.url), "utf8");

async function load(name) {
  const { default: create } = await import(pathToFileURL(join(folder, `${name}.mjs`)));
  return create({ wasmBinary: readFileSync(join(folder, `${name}.wasm`)) });
}

function readScore(troupe, text, messages) {
  return troupe._troupe_score_read(troupe.allocateUTF8(text), Buffer.byteLength(text), messages);
}

test("frames are bit for bit those of the native build", async () => {
  const scenario = await load("scenario");
  const room = 1024;
  const summary = scenario._malloc(room);
  for (const seed of [1, 2, 3]) {
    const done = scenario._scenario_perform(scenario.allocateUTF8(score), seed, summary, room);
    assert.equal(done, 1, scenario.UTF8ToString(summary));
    const native = execFileSync(printScenario, [String(seed)], { input: score, encoding: "utf8" });
    assert.equal(scenario.UTF8ToString(summary), native);
  }
});

test("JavaScript can play a score and draw the screen", async () => {
  const troupe = await load("troupe");
  const clip = troupe._troupe_clip_bake(readScore(troupe, score, 0), 0, 0, 0);
  const performer = troupe._troupe_performer_for_clip(clip, 1n, 0);
  assert.ok(troupe._troupe_performer_play(performer, 0, clip, 1n, 0n, 0));
  assert.ok(troupe._troupe_performer_advance(performer, 100_000n, 0));
  assert.equal(troupe.UTF8ToString(troupe._troupe_channel_name(performer, 0)), "face.angle");

  const pixels = troupe._troupe_screen_draw(performer, 0);
  const greens = troupe.HEAPU8.slice(pixels, pixels + 184 * 96 * 4).filter((_, i) => i % 4 === 1);
  assert.ok(greens.filter((green) => green > 100).length > 1000);
});

test("a bad file gives JavaScript a message", async () => {
  const troupe = await load("troupe");
  const messages = troupe._troupe_messages_new();
  assert.equal(readScore(troupe, '{\n"troupe" 1}', messages), 0);
  assert.match(troupe.UTF8ToString(troupe._troupe_messages_text(messages)), /^line 2, column \d+: error/);
});
