import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import validator from "gltf-validator";
import {
  chooseFormat,
  downloadExport,
  exportDialog,
  pickCharacter,
  troupe,
  untilOnStage,
} from "./exporting.mjs";
import { dropFiles, siteTest } from "./harness.mjs";
import { playThrough, wavOf } from "./listening.mjs";
import { serverTest } from "./server.mjs";
import { add, line } from "./speaking.mjs";

const framesOf = (...args) =>
  troupe("sample", ...args)
    .trim()
    .split("\n")
    .map((text) => JSON.parse(text));

async function voiceToGlb(page) {
  await pickCharacter(page, "Head");
  await untilOnStage(page, "Head");
  await dropFiles(page, line);
  await add(page, "A performance");
  assert.ok((await playThrough(page)).at(-1).written_ms > 2000);
  await chooseFormat(page, ".glb");
  const { path: glb } = await downloadExport(page);

  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(glb)));
  assert.deepEqual(
    issues.messages.filter(({ severity }) => severity === 0),
    [],
  );
  const frames = framesOf(glb);
  for (const viseme of ["PP", "aa"]) {
    const values = frames.map(({ channels }) => channels[`shape.viseme_${viseme}@Mouth`]);
    assert.ok(Math.max(...values) - Math.min(...values) > 0.3, `the mouth shows ${viseme}`);
  }
}

serverTest("a voice file becomes an avatar's GLB, on the server", {}, voiceToGlb);
siteTest("a voice file becomes an avatar's GLB, on the static site", voiceToGlb);

serverTest("touch is made against a sound, added to, and exported as AHAP", {}, async (page, desk) => {
  const beatsS = [0.3, 0.9, 1.5];
  const beat = (since) => (since < 0 ? 0 : Math.exp(-40 * since) * Math.sin(700 * since));
  await dropFiles(page, [
    "drums.wav",
    wavOf(2.5, (time) => 0.9 * beatsS.reduce((sum, at) => sum + beat(time - at), 0), 16_000),
  ]);
  await add(page, "Touch");
  await page.getByRole("button", { name: "New", exact: true }).click();
  await page.getByRole("menuitem", { name: "Transient", exact: true }).click();
  await page
    .getByRole("navigation", { name: "Library" })
    .getByRole("button", { name: "transient", exact: true })
    .dblclick();
  await playThrough(page);
  await page.getByRole("figure", { name: /each actuator/ }).waitFor();
  await chooseFormat(page, ".ahap");
  await exportDialog(page).getByRole("button", { name: "Save to folder" }).click();
  await exportDialog(page).waitFor({ state: "detached" });
  const ahap = join(desk.folder, "untitled-ahap/drums.ahap");

  troupe("check", ahap, "--target", "ahap");
  const events = JSON.parse(readFileSync(ahap, "utf8")).Pattern.flatMap((entry) => entry.Event ?? []);
  const ofType = (type) => events.filter(({ EventType }) => EventType === type);
  assert.equal(ofType("AudioCustom")[0].EventWaveformPath, "drums.wav");
  assert.deepEqual(
    ofType("HapticTransient").map(({ Time }) => Math.round(Time * 10) / 10),
    [0, ...beatsS],
  );
  const frames = framesOf(ahap, "--rate", "100");
  assert.ok(frames[31].channels["haptic.0.level"] > 0.3);
  assert.ok(frames[80].channels["haptic.0.level"] < 0.05);
});
