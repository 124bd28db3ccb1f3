import assert from "node:assert/strict";
import { untilIn } from "../../browser/until.mjs";
import { beside, centreOf, pull, selectionIn } from "./canvas.mjs";
import { openScore, scoreIn, siteTest } from "./harness.mjs";
import { enter } from "./typing.mjs";

const buzz = {
  name: "buzz",
  type: "haptic",
  kind: "periodic",
  magnitude: 0.6,
  duration_ms: 400,
  period_ms: 50,
};
const launches = (...items) => ({
  name: "buzz",
  type: "launch",
  items: items.map((item) => ({ effect: "buzz", ...item })),
});

const row = (page, name) =>
  page.getByRole("navigation", { name: "Library" }).getByRole("button", { name, exact: true });
const inspector = (page) => page.getByRole("complementary", { name: "Inspector" });
const field = (page, name) => inspector(page).getByLabel(name, { exact: true });
const itemsOf = async (page, timeline = 0) => (await scoreIn(page)).timelines[timeline].tracks[0].items;

async function centreInSight(locator) {
  await locator.scrollIntoViewIfNeeded();
  return centreOf(locator);
}

async function type(page, name, text) {
  await field(page, name).click();
  await enter(page, text);
}

async function make(page, kind) {
  await page.getByRole("button", { name: "New", exact: true }).click();
  await page.getByRole("menuitem", { name: kind, exact: true }).click();
}

siteTest("the list makes, edits, renames, copies and deletes effects and timelines", async (page) => {
  await openScore(page, {});
  for (const kind of ["Periodic", "MagSweep", "Interpolated", "Waveform", "Transient", "Contour", "Look"])
    await make(page, kind);
  await make(page, "Wave");
  await enter(page, "face.center_x");
  await make(page, "Timeline");
  let score = await scoreIn(page);
  assert.deepEqual(
    score.effects.map((effect) => effect.kind ?? effect.type),
    ["periodic", "magsweep", "interpolated", "waveform", "transient", "contour", "look", "wave"],
  );
  assert.equal(score.effects.at(-1).channel, "face.center_x");
  assert.deepEqual(
    score.timelines.map(({ name }) => name),
    ["timeline", "timeline 2"],
  );

  await row(page, "periodic").click();
  await type(page, "Period", "40");
  await type(page, "Duration", "endless");
  await type(page, "Magnitude", "0,5");
  await field(page, "Form").selectOption("sine");
  await type(page, "Magnitude", "3");
  assert.match(await page.getByRole("alert").innerText(), /out of range.*0 to 1/s);
  const { period_ms, duration_ms, magnitude, form } = (await scoreIn(page)).effects[0];
  assert.deepEqual([period_ms, duration_ms, magnitude, form], [40, "endless", 0.5, "sine"]);

  await row(page, "periodic").dblclick();
  await row(page, "periodic").press("F2");
  await enter(page, "<b>hum</b>");
  assert.deepEqual(await itemsOf(page, 1), [{ time_ms: 0, effect: "<b>hum</b>" }]);
  await row(page, "<b>hum</b>").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Duplicate" }).click();
  await row(page, "<b>hum</b>").press("Delete");
  score = await scoreIn(page);
  assert.equal(score.effects.at(-1).name, "<b>hum</b> 2");
  assert.equal(score.timelines[1].tracks, undefined);
  await page.keyboard.press("Control+z");
  assert.equal((await itemsOf(page, 1)).length, 1);
});

siteTest("an effect or a media file dragged onto a timeline's icon is added at time 0", async (page) => {
  await openScore(page, { effects: [buzz], timelines: [{ name: "first" }, { name: "second" }] });
  const drag = async (from, onto) => {
    const start = await centreInSight(row(page, from));
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    const icon = await centreInSight(row(page, onto).locator("svg"));
    await page.mouse.move(icon.x, icon.y, { steps: 4 });
    assert.equal(await row(page, onto).evaluate((target) => getComputedStyle(target).outlineStyle), "dotted");
    await page.mouse.up();
  };
  await drag("buzz", "second");
  assert.deepEqual(await itemsOf(page, 1), [{ time_ms: 0, effect: "buzz" }]);
  assert.equal(await row(page, "second").getAttribute("aria-current"), "true");

  await drag("second", "first");
  await drag("first", "second");
  assert.match(await page.getByRole("alert").innerText(), /inside itself/);

  await drag("sounds/tune.wav", "second");
  await untilIn(page, () => window.troupe.editor.outline.get().tracks.length === 2);
  const { type, path, time_ms } = (await scoreIn(page)).timelines[1].tracks[1];
  assert.deepEqual([type, path, time_ms], ["media", "sounds/tune.wav", undefined]);
});

siteTest(
  "an override is grey at the effect's own value until its box is ticked, and must be in range",
  async (page) => {
    await openScore(page, { effects: [buzz], timelines: [{ name: "main" }] });
    await row(page, "buzz").dblclick();
    const cases = [
      ["Duration", "duration_ms", "400", "250", "-5"],
      ["Magnitude", "magnitude", "0.6", "0.9", "1.5"],
      ["Period", "period_ms", "50", "20", "10001"],
    ];
    for (const [title, member, own, good, bad] of cases) {
      const box = field(page, `Override ${title.toLowerCase()}`);
      const shown = async () => [
        await field(page, title).inputValue(),
        await field(page, title).isDisabled(),
        (await itemsOf(page))[0][member],
      ];
      assert.deepEqual(await shown(), [own, true, undefined]);
      await box.check();
      await type(page, title, good);
      await type(page, title, bad);
      assert.deepEqual(await shown(), [good, false, Number(good)]);
      await page.getByRole("alert").getByRole("button", { name: "Dismiss" }).click();
      await box.uncheck();
      assert.deepEqual(await shown(), [own, true, undefined]);
    }

    assert.equal(await field(page, "Override time").count(), 0);
    await type(page, "Time", "900000");
    await type(page, "Time", "900001");
    assert.match(await page.getByRole("alert").innerText(), /latest is 900000 ms/);
    await page.getByRole("alert").getByRole("button", { name: "Dismiss" }).click();
    await type(page, "Time", "-1");
    assert.match(await page.getByRole("alert").innerText(), /earliest is 0 ms/);
    assert.equal((await itemsOf(page))[0].time_ms, 900_000);
  },
);

siteTest("a group is edited at once, and a title's drag is one step, or none at Escape", async (page) => {
  await openScore(page, {
    effects: [buzz],
    timelines: [{ name: "main", tracks: [launches({ time_ms: 100, magnitude: 0.2 }, { time_ms: 700 })] }],
  });
  await page.keyboard.press("Control+a");
  assert.equal(await field(page, "Magnitude").getAttribute("placeholder"), "Mixed");
  await type(page, "Magnitude", "0.8");
  const title = await centreInSight(inspector(page).getByText("Time", { exact: true }));
  const shown = async () => (await itemsOf(page)).map((item) => [item.time_ms, item.magnitude]);

  await pull(page, title, beside(title, 30));
  await page.keyboard.press("Delete");
  await page.keyboard.press("Control+z");
  assert.deepEqual(await shown(), [
    [130, 0.8],
    [730, 0.8],
  ]);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  assert.deepEqual(await shown(), [
    [100, 0.8],
    [700, 0.8],
  ]);
  assert.equal((await selectionIn(page)).items, 2);

  await pull(page, title, beside(title, 50));
  await page.mouse.up();
  assert.deepEqual(await shown(), [
    [150, 0.8],
    [750, 0.8],
  ]);
  await page.keyboard.press("Control+z");
  assert.deepEqual(await shown(), [
    [100, 0.8],
    [700, 0.8],
  ]);
});

siteTest("a cue's sound is picked by name, and a waveform takes a file's samples", async (page) => {
  await openScore(page, {
    timelines: [
      { name: "main", tracks: [{ name: "voice", type: "sound", items: [{ time_ms: 0, sound: "oh" }] }] },
    ],
  });
  await page.keyboard.press("Control+a");
  await field(page, "Choose the sound").click();
  await enter(page, "gig");
  await inspector(page).locator('[aria-label="Sound"][value="giggle"]').waitFor();
  assert.deepEqual(await itemsOf(page), [{ time_ms: 0, sound: "giggle" }]);

  await make(page, "Waveform");
  await type(page, "Path", "sounds/brr.wav");
  await inspector(page).getByRole("img", { name: "The effect over time" }).waitFor();
  assert.ok((await scoreIn(page)).effects[0].samples.length > 1000);
});

siteTest("an effect's actuator is the same in its form and in its track", async (page) => {
  await openScore(page, {
    effects: [buzz],
    timelines: [{ name: "main", tracks: [launches({ time_ms: 0 })] }],
  });
  const column = page.getByRole("region", { name: "Tracks" }).getByLabel("Actuator of buzz");
  await column.selectOption("2");
  await row(page, "buzz").click();
  assert.equal(await field(page, "Actuator").inputValue(), "2");
  await type(page, "Actuator", "1");
  assert.deepEqual([await column.inputValue(), (await scoreIn(page)).effects[0].actuator], ["1", 1]);
});
