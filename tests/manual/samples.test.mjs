// The manual's links, and those of its samples that no test of their own module runs.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { after, test } from "node:test";
import { blocksOf, pages, root, textOf } from "./pages.mjs";
import { Reader } from "./reader.mjs";

const reader = new Reader();
after(() => reader.remove());

const proseOf = (page) => textOf(page).replace(/^```.*?^```$/gms, "");

/** As GitHub names them. */
function anchorsOf(page) {
  const headings = [...proseOf(page).matchAll(/^#+ (.*)/gm)].map((heading) => heading[1].toLowerCase());
  return headings.map((heading) => heading.replace(/[^\p{L}\d _-]/gu, "").replaceAll(" ", "-"));
}

test("every link leads to a file, and to a heading in it", () => {
  const broken = [];
  for (const page of pages) {
    for (const [link, path, anchor] of proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const target = path ? posix.join(dirname(page), path) : page;
      const leads = existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor));
      if (!leads) broken.push(`${page}: ${link}`);
    }
  }
  assert.deepEqual(broken, []);
});

test("the README leads to every page", () => {
  const readme = textOf("README.md");
  assert.deepEqual(
    pages.filter((page) => page.startsWith("docs/") && !readme.includes(`](${page})`)),
    [],
  );
});

test("each whole score and character passes a strict check", () => {
  const files = pages
    .flatMap((page) => blocksOf(page, "json"))
    .map((text) => ({ text, kind: /^\{\s*"(troupe|character)"/.exec(text)?.[1] }))
    .filter(({ kind }) => kind);
  assert.ok(files.length >= 5);
  reader.shell("mkdir audio && ffmpeg -v error -i line.wav audio/waltz.ogg");
  reader.write("pip.glb", {
    asset: { version: "2.0" },
    nodes: [{ name: "Head", mesh: 0 }],
    meshes: [
      { primitives: [{ attributes: {}, targets: [{}, {}] }], extras: { targetNames: ["jawOpen", "smile"] } },
    ],
  });
  for (const { text, kind } of files) {
    reader.write(`sample.${kind}`, text);
    reader.shell(`troupe check sample.${kind} --strict`);
  }
});

test("the recipes that change a face do so", () => {
  const [effects, launches, curve] = blocksOf("docs/vector-how-to.md", "json");
  const timeline = `{"name": "a", "tracks": [${launches}, ${curve}]}`;
  reader.write("face.troupe", `{"troupe": 1, ${effects} "timelines": [${timeline}]}`);
  const frames = reader.shell("troupe sample face.troupe").trim().split("\n");
  const most = (channel) => Math.max(...frames.map((frame) => JSON.parse(frame).channels[channel]));
  assert.equal(most("face.angle"), 15);
  assert.ok(most("face.center_x") > 3.9);
});

test("the sample of the npm package's core plays a score", () => {
  reader.write("core.mjs", blocksOf("docs/javascript.md", "js").at(-1));
  assert.match(reader.shell("node core.mjs"), /Float32Array/);
});

test("the sample of the bare module gets a mouth from sound", () => {
  const given = `import { readFileSync } from "node:fs";
    const bytes = readFileSync("node_modules/troupe/assets/voice.wasm");
    const block = new Float32Array(128);`;
  const more = `let total = count;
    for (let i = 0; i < 375; ++i) total += troupe.troupe_lip_sync_push(lipSync, samples, 128, frames, 4);
    console.log(total);`;
  reader.write("bare.mjs", [given, blocksOf("bindings/c/README.md", "js")[0], more].join("\n"));
  assert.ok(Number(reader.shell("node bare.mjs")) > 90);
});

test("the C sample compiles against the header", () => {
  const given = `#include <stddef.h>
    #include <troupe.h>
    void set_local_rotation(uint32_t, const float*), set_local_position(uint32_t, const float*);
    void set_morph_weight(uint32_t, uint32_t, float);
    void frame(troupe_performer* performer, int64_t now_us) {`;
  reader.write("frame.c", `${given}\n${blocksOf("docs/c-api.md", "c")[0]}}`);
  reader.shell("cc -fsyntax-only -Wall -Werror -Ibindings/c frame.c");
});

test("the C# sample declares only what the header has", () => {
  const names = blocksOf("docs/c-api.md", "csharp")[0].match(/troupe_\w+\(/g);
  assert.ok(names.length > 0);
  for (const name of names) assert.ok(textOf("bindings/c/troupe.h").includes(` ${name}`), name);
});

test("the sample for a browser's motor makes each call at its time", () => {
  const clip = blocksOf("docs/touch-formats.md", "json").find((text) => text.includes('"calls"'));
  const given = `const clip = ${clip}, navigator = { vibrate: (pattern) => console.log(pattern.join()) };
    const setTimeout = (call, ms) => (console.log(ms), call());`;
  reader.write("vibrate.mjs", [given, blocksOf("docs/touch-formats.md", "js")[0]].join("\n"));
  assert.equal(reader.shell("node vibrate.mjs"), "50\n40,60,40\n");
});
