// The samples of docs/javascript.md that need a browser.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { build } from "vite";
import { untilIn } from "../../browser/until.mjs";
import { blocksOf } from "../../manual/pages.mjs";
import { serveSite } from "../../studio/page/site.mjs";
import { spoken } from "../voice.mjs";
import { projectFrom, startBrowser } from "./project.mjs";

const [streamed, live] = blocksOf("docs/javascript.md", "js");

/** What the samples take for granted. The call and the microphone both carry `say`'s voice. */
const given = `import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
  import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
  import { LipSync } from "troupe/speech";
  const [scene, camera, renderer, socket] = [new Scene(), new PerspectiveCamera(), new WebGLRenderer(), {}];
  const voice = await (await fetch("voice.pcm")).arrayBuffer();
  const context = new AudioContext();
  const line = context.createMediaStreamDestination();
  const remoteStream = line.stream;
  navigator.mediaDevices.getUserMedia = async () => line.stream;
  function say() {
    const buffer = context.createBuffer(1, voice.byteLength / 2, 24000);
    buffer.copyToChannel(Float32Array.from(new Int16Array(voice), (sample) => sample / 32768), 0);
    const source = new AudioBufferSourceNode(context, { buffer, loop: true });
    source.connect(line);
    source.start();
  }
  globalThis.mouth = () => {
    let widest = 0;
    scene.traverse(({ morphTargetDictionary: shapes, morphTargetInfluences: weights }) => {
      if (shapes?.viseme_aa !== undefined) widest = Math.max(widest, weights[shapes.viseme_aa]);
    });
    return widest;
  };
  await new Promise((go) => { document.querySelector("#speak").onclick = go; });`;

const project = projectFrom("examples/embed/web", ["three"]);
cpSync("assets/head.glb", join(project, "public/avatar.glb"));
writeFileSync(
  join(project, "public/voice.pcm"),
  spoken("Ah, all are far apart, and our father's car is large.", 24_000),
);
const site = await serveSite(join(project, "dist"));
after(site.stop);
const open = await startBrowser();

async function opensTheMouth(t, ...samples) {
  writeFileSync(join(project, "main.js"), [given, ...samples].join("\n"));
  await build({ root: project, logLevel: "error", build: { target: "es2022" } });
  const page = await open(t, site.url);
  await untilIn(page, () => Boolean(document.querySelector("#speak").onclick));
  await page.click("#speak");
  await untilIn(page, () => mouth() > 0.3);
}

test("the package's README has the manual's first sample", () => {
  assert.equal(blocksOf("bindings/js/README.md", "js")[0], streamed);
});

test("the avatar speaks what its socket brings", (t) =>
  opensTheMouth(
    t,
    streamed,
    "setInterval(() => socket.onmessage({ data: voice.slice(0) }), 3000); socket.onmessage({ data: voice.slice(0) });",
  ));

test("the avatar follows a call and a microphone", (t) => opensTheMouth(t, streamed, live, "say();"));
