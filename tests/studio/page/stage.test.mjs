import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { untilIn } from "../../browser/until.mjs";
import { cardFiles } from "./card.mjs";
import { openScore, root, siteTest } from "./harness.mjs";
import { castAs, castFiles, corpus, difference, glide, pixelsAt, stageIsSet } from "./staging.mjs";

const surprise = {
  effects: [{ name: "gasp", type: "emote", emote: "surprised", duration_ms: 2000 }],
  timelines: [
    {
      name: "gasping",
      end_ms: 600_000,
      tracks: [{ name: "launch", type: "launch", items: [{ time_ms: 200, effect: "gasp" }] }],
    },
  ],
};

const middleOf = (pixels) => pixels.slice(4 * (24 * 96 + 48)).slice(0, 3);
const drawings = (page) => page.evaluate(() => window.troupe.stage.drawn.get());
const gpuMemory = (page) => page.evaluate(() => ({ ...window.troupe.stage.showing.get().camera.memory }));

function animationFrames(page, count) {
  return page.evaluate(async (count) => {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
  }, count);
}

async function assertMoves(page, least, name) {
  const start = await pixelsAt(page, 0);
  assert.ok(difference(start, await pixelsAt(page, 1000)) >= least, `${name} stands still`);
  assert.equal(difference(start, await pixelsAt(page, 0)), 0, `${name} does not come back`);
}

siteTest("the robot moves, can be orbited and recoloured, and is not drawn while idle", async (page) => {
  await openScore(page, glide({ "lift.height": [32, 92], "head.angle": [0, 40] }));
  await stageIsSet(page);
  await assertMoves(page, 60, "the robot");
  const usual = await pixelsAt(page, 0);
  await animationFrames(page, 2);
  const before = await drawings(page);
  await animationFrames(page, 10);
  assert.equal(await drawings(page), before);

  await page.getByRole("img", { name: "Vector on the stage" }).hover({ position: { x: 50, y: 50 } });
  await page.mouse.down();
  await page.mouse.move(600, 150);
  await page.mouse.up();
  assert.ok(difference(usual, await pixelsAt(page, 0)) > 60);
  await page.getByRole("button", { name: "Reset the camera" }).click();
  assert.equal(difference(usual, await pixelsAt(page, 0)), 0);

  await page.getByRole("button", { name: "Show the face alone" }).click();
  await stageIsSet(page);
  const inEye = async () => (await pixelsAt(page, 0)).slice(4 * (24 * 96 + 28));
  const [red, green] = await inEye();
  assert.ok(green > 150 && red < 50);
  await page.getByRole("button", { name: "Eye colour" }).click();
  await page.getByRole("menuitemcheckbox", { name: "Orange" }).click();
  assert.ok((await inEye())[0] > 150);
});

siteTest(
  "the screen shows the folder's sprites, and a flipbook lasts as long as its sequence",
  async (page) => {
    const tracks = [{ name: "stars", type: "flipbook", items: [{ time_ms: 0, sequence: "dizzy" }] }];
    await openScore(page, { timelines: [{ name: "dazed", tracks }] });
    const frames = readdirSync(join(root, "examples/sprites/dizzy")).length;
    await untilIn(page, (frames) => window.troupe.transport.durationMs.get() === frames * 33, frames);
    await page.getByRole("button", { name: "Show the face alone" }).click();
    await stageIsSet(page);
    // The placeholder would stand still.
    assert.ok(difference(await pixelsAt(page, 0), await pixelsAt(page, 100)) > 20);
  },
);

siteTest("one score moves each kind of character, and plays on through a switch", async (page) => {
  await openScore(page, surprise);
  const memory = [];
  for (const name of ["Vector", "Head", "Puppet", "Vector"]) {
    await castAs(page, name);
    await assertMoves(page, name === "Vector" ? 2 : 8, name);
    if (name === "Vector") memory.push(await gpuMemory(page));
  }
  assert.deepEqual(memory[1], memory[0]);

  await page.keyboard.press("Space");
  await castAs(page, "Puppet");
  const [drawn, timeMs] = await page.evaluate(() => [
    window.troupe.stage.drawn.get(),
    window.troupe.transport.cursor.get().written_ms,
  ]);
  await untilIn(
    page,
    ([drawn, timeMs]) =>
      window.troupe.stage.drawn.get() > drawn + 2 && window.troupe.transport.cursor.get().written_ms > timeMs,
    [drawn, timeMs],
  );
});

siteTest(
  "a packed .gltf gets its files from the folder, and its materials follow the score",
  async (page) => {
    await openScore(page, glide({ "material.paint.colour.r": [1, 0], "material.paint.colour.b": [0, 1] }));
    await castFiles(page, cardFiles());
    assert.deepEqual(middleOf(await pixelsAt(page, 0)), [255, 0, 0]);
    assert.deepEqual(middleOf(await pixelsAt(page, 1000)), [0, 0, 255]);

    await openScore(page, glide({ "material.paint": [0, 1] }));
    const [red, green] = middleOf(await pixelsAt(page, 1000));
    assert.ok(green > red + 30 && red > 0, "the picture is not shown");
  },
);

siteTest("what cannot be decoded is named, and nothing is fetched from afar", async (page) => {
  await castFiles(page, cardFiles({ images: [{ uri: "data:image/png;base64,AAAA" }] }));
  await page.getByText("This browser cannot decode it, so the avatar is drawn without it").waitFor();
  assert.deepEqual(middleOf(await pixelsAt(page, 0)), [255, 0, 0]);

  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await castFiles(page, cardFiles({ images: [{ uri: new URL("afar.png", page.url()).href }] }));
  await page.getByText(/afar\.png.*so the avatar is drawn without it/).waitFor();
  assert.deepEqual(
    requests.filter((url) => url.includes("afar")),
    [],
  );

  await castFiles(
    page,
    cardFiles({ extensionsUsed: ["EXT_meshopt_compression", "KHR_draco_mesh_compression"] }),
  );
  await page.getByText("It is compressed with Draco").waitFor();
  await castAs(page, "Puppet");
  assert.equal(await page.getByText("This character cannot be drawn").count(), 0);
});

siteTest("with no WebGL the stage says so, and still shows the screen and the puppet", async (page) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === "2d" ? getContext.call(this, kind, options) : null;
    };
  });
  await page.reload();
  await page.getByText("No WebGL, so only the screen is shown").waitFor();
  await openScore(page, surprise);
  for (const name of ["Vector", "Puppet"]) {
    await castAs(page, name);
    await assertMoves(page, 8, name);
  }
  await castAs(page, "Head");
  await page.getByText("This browser has no WebGL").waitFor();
});

const avatars = corpus("face/data/avatars");
siteTest(
  "real avatars draw and move",
  async (page) => {
    const turn = { time_ms: 1000, values: [0, 0.383, 0, 0.924] };
    const channels = [..."xyzw"].map((part) => `bone.head.rotation.${part}`);
    const items = [{ time_ms: 0, values: [0, 0, 0, 1] }, turn];
    await openScore(page, {
      timelines: [{ name: "turn", tracks: [{ name: "curve", type: "curve", channels, items }] }],
    });
    for (const name of ["Godette_vrm_v4.vrm", "cool_loops.vrm", "brunette-t.glb"]) {
      await castFiles(page, [[name, readFileSync(join(avatars.path, name))]]);
      await assertMoves(page, 30, name);
    }
  },
  avatars.options,
);
