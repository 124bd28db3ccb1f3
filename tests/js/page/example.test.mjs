// examples/embed/web, as its README has a user build it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, createServer } from "vite";
import { until, untilIn } from "../../browser/until.mjs";
import { serveSite } from "../../studio/page/site.mjs";
import { spoken, total } from "../voice.mjs";
import { policy, projectFrom, startBrowser } from "./project.mjs";

const project = projectFrom("examples/embed/web", ["three"]);
const voice = Buffer.from(spoken("Ah, all are far apart, and our father's car is large.", 24_000).buffer);
cpSync("assets/head.glb", join(project, "public/avatar.glb"));
writeFileSync(join(project, "public/voice.pcm"), voice);
const open = await startBrowser();

/** Runs in the page, before its own scripts. It watches the scene's mouth and the sound, and changes neither. */
function spy() {
  const seen = { mouth: 0, widest: 0, loudest: 0 };
  let scene;
  let analyser;
  globalThis.seen = seen;
  globalThis.__THREE_DEVTOOLS__ = new EventTarget();
  __THREE_DEVTOOLS__.addEventListener("observe", ({ detail }) => {
    if (detail.isScene) scene ??= detail;
  });
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (to) {
    if (to instanceof AudioDestinationNode) {
      analyser = connect.call(this, new AnalyserNode(to.context, { fftSize: 8192 }));
      seen.rateHz = to.context.sampleRate;
    }
    return connect.call(this, to);
  };
  setInterval(() => {
    const sound = new Float32Array(8192);
    analyser?.getFloatTimeDomainData(sound);
    seen.level = Math.max(...sound);
    seen.loudest = Math.max(seen.loudest, seen.level);
    scene?.traverse(({ morphTargetDictionary, morphTargetInfluences }) => {
      if (morphTargetDictionary?.viseme_aa === undefined) return;
      const visemes = Object.entries(morphTargetDictionary).filter(([name]) => name.startsWith("viseme_"));
      seen.mouth = visemes.reduce((sum, [, index]) => sum + morphTargetInfluences[index], 0);
    });
    seen.widest = Math.max(seen.widest, seen.mouth);
  }, 10);
}

async function speak(page) {
  await untilIn(page, () => document.querySelector("#interrupt").onclick !== null);
  await page.evaluate(() => Object.assign(seen, { widest: 0, loudest: 0 }));
  await page.click("#speak");
  await untilIn(page, () => seen.widest > 0.6 && seen.loudest > 0.1);
}

/** Sends the voice again and again, faster than it is spoken, in pieces that end in the middle of a sample. */
function streamEndlessly(response, onClose) {
  let at = 0;
  const timer = setInterval(() => {
    response.write(voice.subarray(at, at + 4801));
    at = at + 4801 < voice.length ? at + 4801 : 0;
  }, 50);
  response.on("close", () => onClose(clearInterval(timer)));
  return true;
}

let closedStreams = 0;
const site = await serveSite(join(project, "dist"), (request, response) => {
  response.setHeader("Content-Security-Policy", policy);
  return request.url.endsWith("voice.pcm") && streamEndlessly(response, () => closedStreams++);
});
after(site.stop);

test("the built avatar speaks a 24 kHz stream at 48 kHz, is interrupted, shuts its mouth and speaks again", async (t) => {
  const PATH = `${resolve("node_modules/.bin")}:${process.env.PATH}`;
  execFileSync("npm", ["run", "--silent", "build"], {
    cwd: project,
    env: { ...process.env, PATH },
    stdio: "pipe",
  });
  const page = await open(t, site.url, (page) => page.addInitScript(spy));

  await speak(page);
  assert.equal(await page.evaluate(() => seen.rateHz), 48_000);
  await page.click("#interrupt");
  assert.ok(Number.parseFloat(await page.textContent("output")) > 0.1);
  await untilIn(page, () => seen.mouth === 0 && seen.level === 0);
  await until(() => closedStreams === 1);
  await speak(page);
});

test("all of the package that a talking avatar needs is under 800 KiB, gzipped", async (t) => {
  const outDir = join(project, "ours");
  const rollupOptions = { external: (name) => /^three($|\/)/.test(name) };
  await build({ root: project, logLevel: "error", build: { outDir, target: "es2022", rollupOptions } });
  const files = readdirSync(join(outDir, "assets"));
  const sizes = files.map((name) => gzipSync(readFileSync(join(outDir, "assets", name))).length / 1024);
  t.diagnostic(files.map((name, i) => `${basename(name)}: ${sizes[i].toFixed(0)} KiB`).join(", "));
  assert.deepEqual(files.map((name) => name.split("-")[0]).sort(), ["avatar", "index", "voice", "worklet"]);
  assert.ok(total(sizes) < 800, `${total(sizes)} KiB`);
});

test("it speaks on Vite's dev server too, with no settings", async (t) => {
  const server = await createServer({
    root: project,
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
  });
  t.after(() => server.close());
  await server.listen();
  await speak(await open(t, server.resolvedUrls.local[0], (page) => page.addInitScript(spy)));
});
