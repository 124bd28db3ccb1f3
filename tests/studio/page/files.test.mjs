import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { untilIn } from "../../browser/until.mjs";
import {
  answer,
  chooseFromFileMenu,
  downloadOf,
  mark,
  markersIn,
  markersOf,
  named,
  openByName,
  reload,
  save,
  showsFile,
  typeName,
  unsavedMark,
} from "./filing.mjs";
import { dropFiles, openStudio, root, scoreIn, siteTest } from "./harness.mjs";
import { serverTest } from "./server.mjs";

const ahap = JSON.stringify({
  Version: 1,
  Pattern: [{ Event: { Time: 0, EventType: "HapticTransient", EventParameters: [] } }],
});
const ivs = `<ivs-file><effects><basis-effect name="Knock" type="magsweep" duration="100" magnitude="5000" style="strong"/></effects></ivs-file>`;
const voice = readFileSync(join(root, "examples/sounds/oh.wav"));
const textOf = (score) => JSON.stringify({ troupe: 1, ...score });
const withSound = (path) =>
  named("sung", { tracks: [{ name: "voice", type: "media", path, time_ms: 0, duration_ms: 100 }] });
const namesIn = async (page) => (await scoreIn(page)).timelines.map(({ name }) => name);
const alertOf = (page, text) => page.getByRole("alert").filter({ hasText: text }).first().waitFor();

serverTest(
  "the file that the command names is the one that opens",
  { "a.troupe": named("a"), "z.troupe": named("z") },
  async (page, desk) => {
    await showsFile(page, "a.troupe");
    await page.close();
    await desk.kill();
    await desk.start("z.troupe");
    assert.deepEqual(await namesIn(await desk.openTab()), ["z"]);
  },
);

serverTest(
  "another format is saved as a score beside it, and over nothing unasked",
  { "tap.ahap": ahap, "tap.troupe": named("old") },
  async (page, desk) => {
    await openByName(page, "tap.ahap");
    await page.getByText("from tap.ahap").waitFor();
    await mark(page, "edited");
    await page.keyboard.press("Control+s");
    await page.getByRole("dialog", { name: "tap.troupe already exists" }).waitFor();
    assert.equal(desk.json("tap.troupe").timelines[0].name, "old");
    await answer(page, "Replace it");
    await unsavedMark(page).waitFor({ state: "detached" });
    assert.deepEqual(markersOf(desk.json("tap.troupe")), ["edited"]);
    assert.equal(readFileSync(join(desk.folder, "tap.ahap"), "utf8"), ahap);
  },
);

serverTest(
  "a score saved into another folder still finds its sound",
  { "a.troupe": withSound("sounds/oh.wav"), "sounds/oh.wav": voice },
  async (page, desk) => {
    await page.keyboard.press("Control+Shift+s");
    await page.getByRole("textbox", { name: "File name" }).fill("../out");
    assert.ok(await page.getByRole("dialog").getByRole("button", { name: "Save" }).isDisabled());
    await typeName(page, "takes/second");
    await showsFile(page, "second.troupe");
    assert.equal(desk.json("takes/second.troupe").timelines[0].tracks[0].path, "../sounds/oh.wav");
    assert.deepEqual(await scoreIn(page), desk.json("takes/second.troupe"));
    assert.equal(await unsavedMark(page).count(), 0);
  },
);

serverTest("XML is read by the server", {}, async (page) => {
  await dropFiles(page, ["knock.ivs", ivs]);
  await showsFile(page, "knock.troupe");
  assert.deepEqual(await namesIn(page), ["Knock"]);
});

siteTest("the static site says that XML needs the server", async (page) => {
  await dropFiles(page, ["knock.ivs", ivs]);
  await alertOf(page, /troupe studio/);
});

serverTest(
  "a bad file shows its error, and changes neither the work nor the folder",
  { "a.troupe": named("a"), "bad.troupe": '{"troupe": 1,\n "timelines": [}' },
  async (page, desk) => {
    await mark(page, "work");
    await openByName(page, "bad.troupe");
    await alertOf(page, /bad\.troupe: line 2/);
    const bad = {
      "empty.troupe": "",
      "newer.troupe": '{"troupe": 999}',
      "cut.glb": "glTF\x02\0\0\0",
      "notes.txt": "hello",
    };
    for (const file of Object.entries(bad)) {
      await dropFiles(page, file);
      await alertOf(page, file[0]);
    }
    await showsFile(page, "a.troupe");
    assert.deepEqual(await markersIn(page), ["work"]);
    assert.deepEqual(readdirSync(desk.folder).sort(), ["a.troupe", "bad.troupe"]);
    await page.keyboard.press("Control+z");
    assert.deepEqual(await markersIn(page), []);
  },
);

const hostile = `<img src=x onerror=console.error(1)> "#?%2F&amp;`;

serverTest(
  "names are shown as text",
  { [`${hostile}.troupe`]: named(hostile), [`${hostile}.json`]: "{" },
  async (page, desk) => {
    await showsFile(page, `${hostile}.troupe`);
    await openByName(page, `${hostile}.json`);
    await alertOf(page, `${hostile}.json`);
    await mark(page, hostile);
    await reload(page);
    await save(page);
    assert.deepEqual(markersOf(desk.json(`${hostile}.troupe`)), [hostile]);
    assert.equal(await page.locator("img[src=x]").count(), 0);
  },
);

serverTest(
  "a dropped score can join the open one, as one step",
  { "a.troupe": named("a") },
  async (page, desk) => {
    await mark(page, "work");
    await dropFiles(page, [
      "a.troupe",
      textOf({
        timelines: [
          { name: "a", tracks: [] },
          { name: "b", tracks: [] },
        ],
      }),
    ]);
    await answer(page, "Add to this score");
    await untilIn(page, () => window.troupe.editor.outline.get().timelines.length === 3);
    assert.deepEqual(readdirSync(desk.folder).sort(), ["a-2.troupe", "a.troupe"]);
    await page.keyboard.press("Control+z");
    assert.deepEqual([await namesIn(page), await markersIn(page)], [["a"], ["work"]]);
  },
);

serverTest(
  "files that come together stay together when a name is taken",
  { "oh.wav": "another sound" },
  async (page, desk) => {
    await dropFiles(page, ["song.troupe", textOf(withSound("oh.wav"))], ["oh.wav", voice]);
    await showsFile(page, "song.troupe");
    assert.equal(await page.evaluate(() => window.troupe.files.resolve("oh.wav")), "song/oh.wav");
    assert.deepEqual(readFileSync(join(desk.folder, "song/oh.wav")), voice);
    assert.equal(readFileSync(join(desk.folder, "oh.wav"), "utf8"), "another sound");
  },
);

siteTest("the static site opens on an example, and Save downloads and keeps it", async (blank) => {
  const page = await openStudio(blank.context(), blank.url().split("#")[0]);
  await showsFile(page, "curious.troupe");
  await mark(page, "mine");
  const { name, score } = await downloadOf(page, () => save(page));
  assert.deepEqual([name, score], ["curious.troupe", await scoreIn(page)]);
  await reload(page);
  assert.ok((await markersIn(page)).includes("mine"));

  await chooseFromFileMenu(page, "Remove a file from this browser…");
  await page.getByRole("option", { name }).click();
  await answer(page, "Remove");
  await page.getByRole("button", { name: "Changed elsewhere: reload" }).click();
  await page.getByRole("button", { name: "Changed elsewhere: reload" }).waitFor({ state: "detached" });
  assert.ok(!(await markersIn(page)).includes("mine"));
});

siteTest("a whole folder can be picked, and is there after a reload", async (page) => {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    chooseFromFileMenu(page, "Bring in a folder…"),
  ]);
  await chooser.setFiles(join(root, "examples"));
  await showsFile(page, "curious.troupe");
  await reload(page);
  const read = () =>
    window.troupe.files.read(window.troupe.files.resolve("sounds/oh.wav")).then((bytes) => [...bytes]);
  assert.equal(await page.evaluate(() => window.troupe.files.path.get()), "examples/curious.troupe");
  assert.deepEqual(Buffer.from(await page.evaluate(read)), voice);
});
