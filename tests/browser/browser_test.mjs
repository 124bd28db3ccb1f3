// node browser_test.mjs TROUPE PRINT-POSES
//
// Holds Troupe's glTF and VRM against the Khronos validator, three.js and three-vrm.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, extname, join, resolve } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { findChromium, openPage, urlOf } from "./browser.mjs";
import { acting, sweeping, waving } from "./scores.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
if (!findChromium() || !existsSync(join(root, "node_modules/playwright-core"))) {
  console.log("This needs Chromium and the npm packages, which ./test installs.");
  process.exit(77);
}
const { default: validator } = await import("gltf-validator");
const { packedAnimation } = await import("./meshopt.mjs");
const { syntheticVrm } = await import("./synthetic_vrm.mjs");

// As docs/gltf-animation.md states them.
const exportError = { weight: 0.004, degrees: 0.1, share: 0.001 };
const importError = { weight: 0.0001, degrees: 0.02, share: 0.0001 };

const [troupe, printPoses] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "troupe-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

function run(program, ...words) {
  return execFileSync(program, words, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

function save(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

function convert(name, ...words) {
  run(troupe, "convert", ...words, "-o", join(folder, name));
  return join(folder, name);
}

/** The rate is no factor of the exporter's, so that frames fall between its samples. */
function posesOf(avatar, ...words) {
  const frames = save("frames.jsonl", run(troupe, "sample", ...words, "--rate", "47"));
  return urlOf(save("poses.jsonl", run(printPoses, avatar, frames)));
}

function documentOf(path) {
  const bytes = readFileSync(path);
  const isBinary = bytes.toString("latin1", 0, 4) === "glTF";
  return JSON.parse(isBinary ? bytes.subarray(20, 20 + bytes.readUInt32LE(12)) : bytes);
}

async function validationErrors(path) {
  const report = await validator.validateBytes(new Uint8Array(readFileSync(path)), {
    maxIssues: 0,
    externalResourceFunction: async (uri) =>
      new Uint8Array(readFileSync(join(dirname(path), decodeURI(uri)))),
  });
  return report.issues.messages
    .filter((issue) => issue.severity === 0)
    .map((issue) => `${issue.code} ${issue.pointer}`);
}

function expectWithin(context, differences, limits) {
  const entries = Object.entries(differences);
  assert.notEqual(entries.length, 0, "nothing was compared");
  context.diagnostic(entries.map(([kind, { size }]) => `${kind} ${size.toPrecision(2)}`).join(", "));
  for (const [kind, { size, place }] of entries)
    assert.ok(size <= limits[kind], `${place}: ${kind} off by ${size}`);
}

function filesUnder(path) {
  return readdirSync(path, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(join(path, entry.name)) : [join(path, entry.name)],
  );
}

const corpusFolder = resolve(process.env.TROUPE_CORPUS ?? folder, "face/data/avatars");
const corpus = existsSync(corpusFolder) ? filesUnder(corpusFolder) : [];
const avatars = [
  join(root, "assets/head.glb"),
  ...["bone", "expression"].map((gaze) => save(`gaze_by_${gaze}.gltf`, syntheticVrm(gaze))),
  ...corpus.filter((path) => [".glb", ".gltf", ".vrm"].includes(extname(path))),
];
const page = await openPage();

async function checkExport(context, avatar) {
  const character = avatar === avatars[0] ? "head" : avatar;
  const performance = [save("acting.troupe", acting), "--character", character, "--seed", "7"];
  const known = await validationErrors(avatar);
  for (const extension of new Set([".glb", extname(avatar)])) {
    const copy = convert(`copy${extension}`, ...performance);
    const added = (await validationErrors(copy)).filter((error) => !known.includes(error));
    assert.deepEqual(added, []);
  }
  const poses = posesOf(avatar, ...performance);
  expectWithin(
    context,
    await page.call("playAnimation", urlOf(join(folder, "copy.glb")), -1, poses),
    exportError,
  );
}

async function checkImport(context, avatar) {
  const { clips } = JSON.parse(run(troupe, "info", avatar, "--json"));
  for (const [index, { name }] of clips.slice(0, 3).entries()) {
    const poses = posesOf(avatar, avatar, "--clip", name, "--body", "none");
    expectWithin(context, await page.call("playAnimation", urlOf(avatar), index, poses), importError);
  }
}

async function checkExpressions(context, avatar) {
  const stillness = ["--character", avatar, "--still", "--body", "none"];
  const [first] = run(troupe, "sample", save("none.troupe", sweeping([])), ...stillness, "--rate", "1").split(
    "\n",
  );
  const expressions = Object.keys(JSON.parse(first).channels)
    .filter((name) => /^expression\.(?!look(Up|Down|Left|Right)$)/.test(name))
    .map((name) => name.slice("expression.".length));
  const poses = posesOf(avatar, save("sweeping.troupe", sweeping(expressions)), ...stillness);
  expectWithin(context, await page.call("applyExpressions", urlOf(avatar), poses), importError);
}

/** three-vrm shows nothing for an emote that the avatar lacks, where Troupe would use a stand-in. */
function withoutStandIns(avatar) {
  const { missing } = JSON.parse(run(troupe, "rig", avatar, "--json"));
  const path = join(folder, "plain.character");
  run(troupe, "rig", avatar, "-o", path);
  const sheet = JSON.parse(readFileSync(path, "utf8"));
  sheet.emotes = sheet.emotes.flatMap((emote) => {
    const { name } = emote;
    if (!missing.includes(`emote ${name}`)) return [emote];
    const isDeclared = sheet.mixtures.some((mixture) => mixture.name === name);
    return isDeclared ? [{ name, components: [{ channel: `expression.${name}` }] }] : [];
  });
  return save("plain.character", JSON.stringify(sheet));
}

async function checkVrmAnimations(context, avatar) {
  const performance = [save("waving.troupe", waving), "--character", avatar, "--body", "none"];
  const ours = convert("waving.vrma", ...performance);
  assert.deepEqual(await validationErrors(ours), []);
  const play = (animation, poses) => page.call("playVrmAnimation", urlOf(avatar), urlOf(animation), poses);
  expectWithin(context, await play(ours, posesOf(avatar, ...performance)), exportError);
  const casting = ["--character", withoutStandIns(avatar), "--body", "none", "--still"];
  for (const theirs of corpus.filter((path) => extname(path) === ".vrma"))
    expectWithin(context, await play(theirs, posesOf(avatar, theirs, ...casting)), exportError);
}

await test("other programs agree with Troupe", async (suite) => {
  if (corpus.length === 0)
    await suite.test("the corpus's avatars", { skip: "TROUPE_CORPUS lacks them" }, () => {});
  for (const avatar of avatars) {
    const check = (claim, body) =>
      suite.test(`${basename(avatar)}: ${claim}`, (context) => body(context, avatar));
    const { animations, extensions } = documentOf(avatar);
    await check("an export is valid, and three.js plays it as performed", checkExport);
    if (animations?.length > 0) await check("its animations import as three.js plays them", checkImport);
    if (!extensions?.VRMC_vrm && !extensions?.VRM) continue;
    await check("expressions and look-at are as in three-vrm", checkExpressions);
    await check("three-vrm plays VRM animations as Troupe does", checkVrmAnimations);
  }
  for (const [version, level] of [
    [0, 0],
    [1, 0],
    [1, 3],
  ]) {
    const path = save("packed.gltf", packedAnimation(version, level));
    await suite.test(`meshopt's codec ${version} at level ${level} unpacks as in three.js`, (context) =>
      checkImport(context, path),
    );
  }
});
await page.close();
