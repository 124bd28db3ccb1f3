import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { untilIn } from "../../browser/until.mjs";
import { named, showsFile } from "./filing.mjs";
import { dropFiles, root, scoreIn, siteTest } from "./harness.mjs";
import { serverTest } from "./server.mjs";
import { corpus } from "./staging.mjs";

const head = readFileSync(join(root, "assets/head.glb"));

/** As the desktop does it, so that a folder can be dropped too. */
async function dragFromDesktop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  const drag = (type) =>
    session.send("Input.dispatchDragEvent", {
      type,
      x: 640,
      y: 200,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  await drag("dragEnter");
  await page.getByText("Drop to bring it in").waitFor();
  await drag("drop");
  await page.getByText("Drop to bring it in").waitFor({ state: "detached" });
}

function castIs(page, source) {
  return untilIn(page, (source) => window.troupe.cast.actor.get().source === source, source);
}

/** The head as a .gltf file and its buffer. */
function headInTwo() {
  const jsonEnd = 20 + head.readUInt32LE(12);
  const gltf = JSON.parse(head.subarray(20, jsonEnd));
  gltf.buffers[0].uri = "my%20head.bin";
  return [
    ["head.gltf", JSON.stringify(gltf)],
    ["my head.bin", head.subarray(jsonEnd + 8)],
  ];
}

siteTest("an avatar is known by its content, and becomes the character", async (page) => {
  await dropFiles(page, ["mystery.txt", head]);
  await castIs(page, "mystery.txt");
  const sheet = {
    ...JSON.parse(readFileSync(join(root, "assets/characters/head.character"), "utf8")),
    model: "own.glb",
  };
  await dropFiles(page, ["own.glb", head], ["own.character", JSON.stringify(sheet)]);
  await castIs(page, "own.character");
});

serverTest("a .gltf needs its buffer, and works when that comes too", {}, async (page, desk) => {
  const [gltf, buffer] = headInTwo();
  await dropFiles(page, gltf);
  await page
    .getByRole("alert")
    .getByText(/"my head.bin" was not dropped with it/)
    .waitFor();
  assert.deepEqual(readdirSync(desk.folder), []);
  await dropFiles(page, gltf, buffer);
  await castIs(page, "head.gltf");
  assert.deepEqual(readdirSync(desk.folder).sort(), ["head.gltf", "my head.bin"]);
});

serverTest("a folder of pictures is a puppet", {}, async (page, desk) => {
  const folder = join(desk.home, "mouse");
  cpSync(join(root, "assets/puppet"), folder, { recursive: true });
  const names = readdirSync(folder).sort();
  writeFileSync(join(folder, ".hidden"), "");
  await dragFromDesktop(page, folder);
  await castIs(page, "mouse");
  assert.deepEqual(readdirSync(join(desk.folder, "mouse")).sort(), names);
});

serverTest(
  "a sound is copied beside the score once, and offered",
  { "scene/a.troupe": named("a") },
  async (page, desk) => {
    await page.evaluate(() => window.troupe.files.open("scene/a.troupe"));
    await dragFromDesktop(page, join(root, "examples/sounds/oh.wav"));
    await page.getByRole("dialog").getByText("oh.wav").first().waitFor();
    await page.keyboard.press("Escape");
    await dragFromDesktop(page, join(root, "examples/sounds/oh.wav"));
    await page.getByRole("dialog").getByText("oh.wav").first().waitFor();
    assert.deepEqual(readdirSync(join(desk.folder, "scene")).sort(), ["a.troupe", "oh.wav"]);
  },
);

siteTest("what an import has to warn of is shown", async (page) => {
  const event = { Time: 0, EventType: "HapticContinuous", EventParameters: [] };
  await dropFiles(page, ["endless.ahap", JSON.stringify({ Version: 1, Pattern: [{ Event: event }] })]);
  await showsFile(page, "endless.troupe");
  await page
    .getByRole("status")
    .filter({ hasText: "endless.ahap" })
    .getByText(/it is not felt/)
    .first()
    .waitFor();
});

serverTest(
  "real files of every family open",
  {},
  async (page) => {
    const firstIn = (folder) =>
      join(
        corpus(folder).path,
        readdirSync(corpus(folder).path)
          .filter((name) => name.includes("."))
          .sort()[0],
      );
    const folders = [
      "robot/data/bin",
      "robot/data/animations/anim_QA_intervals",
      ...["ahap", "haptic", "ivs", "ivt"].map((name) => `haptics/data/${name}`),
    ];
    for (const file of [...folders.map(firstIn), corpus("face/data/avatars/test.vrma").path]) {
      await dragFromDesktop(page, file);
      await showsFile(page, file.replace(/.*\/(.*)\.\w+$/, "$1.troupe"));
      assert.ok(
        (await scoreIn(page)).timelines.some(({ tracks }) => tracks.length > 0),
        file,
      );
    }
    for (const name of ["AIAN_F_1_Casual.glb", "cool_loops.vrm", "RobotExpressive.glb"]) {
      await dragFromDesktop(page, corpus(`face/data/avatars/${name}`).path);
      await castIs(page, name);
    }
  },
  corpus("face/data").options,
);
