import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { untilIn } from "../../browser/until.mjs";
import { example, pickCharacter, troupe, untilOnStage } from "./exporting.mjs";
import { answer, openByName, reload, typeName } from "./filing.mjs";
import { dropFiles, root, scoreIn, siteTest } from "./harness.mjs";
import { serverTest } from "./server.mjs";
import { enter, fillIn } from "./typing.mjs";

const panel = (page) => page.getByRole("region", { name: "Character editor" });
const button = (page, name) => panel(page).getByRole("button", { name, exact: true });
const field = (page, label) => panel(page).getByLabel(label, { exact: true }).first();
const head = readFileSync(join(root, "assets/head.glb"));
const pictures = readdirSync(join(root, "assets/puppet")).map((name) => [
  `fox/${name}`,
  readFileSync(join(root, "assets/puppet", name)),
]);

function sheetIn(page) {
  return page.evaluate(() =>
    JSON.parse(new TextDecoder().decode(window.troupe.core.request("casting.text", { path: "any" }).bytes)),
  );
}

const emoteIn = async (page, name) => (await sheetIn(page)).emotes.find((emote) => emote.name === name);

async function edit(page, expression) {
  await page.getByRole("tab", { name: "Character" }).click();
  await button(page, expression).click();
}

serverTest(
  "the character follows the score until one is picked, and the score plays on through a switch",
  {
    "a.troupe": readFileSync(example("greeting.troupe")),
    "b.troupe": readFileSync(example("doze.troupe")),
    "broken.glb": head.subarray(0, 400),
    ...Object.fromEntries(pictures),
  },
  async (page) => {
    await untilOnStage(page, "Head");
    await openByName(page, "b.troupe");
    await untilOnStage(page, "Vector");
    await page.evaluate(() => window.troupe.transport.loops.set(true));
    await page.keyboard.press("Space");
    await pickCharacter(page, "fox");
    await untilOnStage(page, "fox");
    assert.ok(await page.evaluate(() => window.troupe.transport.playing.get()));
    await pickCharacter(page, "broken.glb");
    await page.getByText("The character could not be loaded").waitFor();
    await openByName(page, "a.troupe");
    await reload(page);
    assert.equal(await page.evaluate(() => window.troupe.cast.actor.get().name), "fox");
  },
);

siteTest("a drag of a component's slider is one step, which the keys of Undo take back", async (page) => {
  await pickCharacter(page, "Head");
  await untilOnStage(page, "Head");
  await edit(page, "happy");
  const jaw = async () =>
    (await emoteIn(page, "happy")).components.find(({ shape }) => shape === "jawOpen").max;
  const slider = panel(page).getByRole("slider", { name: "Extent of jawOpen" });
  await slider.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.move(x + 0.7 * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x - 20, y + height / 2, { steps: 4 });
  assert.equal(await jaw(), 0);
  await page.mouse.up();
  await page.keyboard.press("Control+z");
  assert.equal(await jaw(), 0.7);
  assert.ok(await button(page, "Character: undo").isDisabled());
  await page.keyboard.press("Control+Shift+z");
  assert.equal(await jaw(), 0);
});

/** Until the middle of what is lit on the robot's screen lies between these columns. */
function untilEyesBetween(page, left, right) {
  return untilIn(
    page,
    ([left, right]) => {
      const { value, bytes } = window.troupe.core.request("stage.screen", { eye_colour: "teal" });
      const lit = [];
      for (let pixel = 0; 4 * pixel < bytes.length; pixel++)
        if (bytes[4 * pixel + 1] > 60) lit.push(pixel % value.width);
      const middle = lit.reduce((sum, column) => sum + column, 0) / lit.length;
      return left < middle && middle < right;
    },
    [left, right],
  );
}

siteTest("the stage holds an open emote through its edits, and lets go when it is closed", async (page) => {
  await edit(page, "Add emote");
  await enter(page, "face.center_x");
  await button(page, "face.center_x channel").click();
  await fillIn(field(page, "Max"), "40");
  await untilEyesBetween(page, 117, 184);
  await fillIn(field(page, "Max"), "-40");
  await untilEyesBetween(page, 0, 67);
  await button(page, "Back to the list").click();
  await untilEyesBetween(page, 72, 112);
});

siteTest("a new emote is made of the model's own shapes, and goes onto the timeline", async (page) => {
  await pickCharacter(page, "Head");
  await untilOnStage(page, "Head");
  await edit(page, "Add emote");
  await enter(page, "jawOpen");
  await fillIn(field(page, "Name"), "happy");
  await page.getByText(/emote "happy"/).waitFor();
  await fillIn(field(page, "Name"), "gape");
  await button(page, "Add component").click();
  await enter(page, "eyeWideLeft");
  await fillIn(field(page, "On"), "120");
  const { on_ms, components } = await emoteIn(page, "gape");
  assert.deepEqual(
    { on_ms, components },
    { on_ms: 120, components: [{ shape: "jawOpen" }, { shape: "eyeWideLeft" }] },
  );

  await button(page, "Add to the timeline at the cursor").click();
  const { effects, timelines } = await scoreIn(page);
  assert.deepEqual([effects[0].type, timelines[0].tracks[0].items[0].effect], ["emote", "gape"]);
});

serverTest(
  "an avatar's edits outlive a reload, and are saved as a character that finds its model",
  { "models/face.glb": head },
  async (page, desk) => {
    await pickCharacter(page, "face.glb");
    await untilOnStage(page, "face.glb");
    await edit(page, "Blinks");
    await fillIn(field(page, "Interval low"), "900");
    await reload(page);
    assert.equal((await sheetIn(page)).blinks.interval_ms[0], 900);

    await page.getByRole("tab", { name: "Character" }).click();
    await button(page, "Save the character").click();
    await typeName(page, "cast/ann");
    await untilOnStage(page, "ann.character");
    const saved = desk.json("cast/ann.character");
    assert.deepEqual([saved.model, saved.blinks.interval_ms[0]], ["../models/face.glb", 900]);
    troupe("check", join(desk.folder, "cast/ann.character"));

    desk.write("cast/ann.character", JSON.stringify({ ...saved, name: "theirs" }));
    await button(page, "Blinks").click();
    await fillIn(field(page, "Interval low"), "700");
    await button(page, "Save the character").click();
    await answer(page, "Cancel");
    assert.equal(desk.json("cast/ann.character").name, "theirs");
  },
);

siteTest("edits wait while another character is on the stage, until they are discarded", async (page) => {
  await edit(page, "happy");
  await fillIn(field(page, "Name"), "glad");
  await dropFiles(page, ["face.glb", head]);
  await untilOnStage(page, "face.glb");
  await pickCharacter(page, "Vector");
  await untilOnStage(page, "Vector");
  await button(page, "glad").waitFor();
  await button(page, "More for the character").click();
  await page.getByRole("menuitem", { name: "Discard edits" }).click();
  await answer(page, "Discard");
  await button(page, "happy").waitFor();
});

serverTest(
  "avatars with one stem keep their own edits, and the keys of Save go to the one last edited",
  { "hero.glb": head, "hero.vrm": head },
  async (page, desk) => {
    const interval = async () => (await sheetIn(page)).blinks?.interval_ms?.[0];
    await pickCharacter(page, "hero.glb");
    await untilOnStage(page, "hero.glb");
    await edit(page, "Blinks");
    await fillIn(field(page, "Interval low"), "900");
    await pickCharacter(page, "hero.vrm");
    await untilOnStage(page, "hero.vrm");
    assert.notEqual(await interval(), 900);
    await pickCharacter(page, "hero.glb");
    await untilOnStage(page, "hero.glb");
    assert.equal(await interval(), 900);

    await button(page, "Blinks").click();
    await fillIn(field(page, "Interval low"), "800");
    await page.keyboard.press("Control+s");
    await typeName(page, "hero");
    await untilOnStage(page, "hero.character");
    assert.equal(desk.json("hero.character").blinks.interval_ms[0], 800);
  },
);
