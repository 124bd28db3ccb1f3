import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import validator from "gltf-validator";
import { dropFiles, root, siteTest } from "./harness.mjs";
import { playThrough, wavOf } from "./listening.mjs";
import { serverTest } from "./server.mjs";
import { add, line, scratch } from "./speaking.mjs";

/** Gives the path of what was downloaded. */
async function exportAs(page, format) {
  await page.keyboard.press("Control+e");
  await page.getByRole("radio", { name: format }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download" }).click(),
  ]);
  const path = join(scratch, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

const troupe = (...args) =>
  execFileSync(join(root, "build/troupe"), args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
const framesOf = (...args) =>
  troupe("sample", ...args)
    .trim()
    .split("\n")
    .map((text) => JSON.parse(text));

async function voiceToGlb(page) {
  await page.getByRole("button", { name: /^Character:/ }).click();
  await page.getByRole("menuitemcheckbox", { name: "head" }).click();
  await dropFiles(page, line);
  await add(page, "A performance");
  assert.ok((await playThrough(page)).at(-1).written_ms > 2000);
  const glb = await exportAs(page, /\.glb$/);

  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(glb)));
  assert.deepEqual(
    issues.messages.filter(({ severity }) => severity === 0),
    [],
  );
  const frames = framesOf(glb);
  const { visemes } = JSON.parse(troupe("rig", glb, "--json"));
  for (const viseme of ["PP", "aa"]) {
    const values = frames.map(({ channels }) => channels[visemes[viseme][0]]);
    assert.ok(Math.max(...values) - Math.min(...values) > 0.3, `the mouth shows ${viseme}`);
  }
}

serverTest("a voice file becomes an avatar's GLB, on the server", {}, voiceToGlb);
siteTest("a voice file becomes an avatar's GLB, on the static site", voiceToGlb);

serverTest("touch is made against a sound, added to, and exported as AHAP", {}, async (page) => {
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
  const ahap = await exportAs(page, /\.ahap$/);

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
