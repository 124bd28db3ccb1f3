import assert from "node:assert/strict";
import { untilIn } from "../../browser/until.mjs";
import {
  assertNear,
  beside,
  click,
  drag,
  inLane,
  onRepeats,
  pixelsOf,
  pull,
  selectionIn,
  textsIn,
} from "./canvas.mjs";
import { openScore, scoreIn, siteTest } from "./harness.mjs";
import { enter } from "./typing.mjs";

/** Its keys, 100 ms apart, give the pointer round times to snap to. */
function scoreWith(repeats) {
  const items = Array.from({ length: 21 }, (_, index) => ({ time_ms: 100 * index, value: 1 }));
  return {
    timelines: [
      { name: "main", repeats, tracks: [{ name: "grid", type: "curve", channel: "face.scale_y", items }] },
    ],
  };
}

async function repeatsIn(page) {
  const { repeats = [] } = (await scoreIn(page)).timelines[0];
  return repeats.map(({ start_ms, end_ms, count = 1 }) => [start_ms, end_ms, count]);
}

const button = (page) => page.getByRole("button", { name: "Repeat", exact: true });

async function insert(page, startMs, endMs) {
  await button(page).click();
  await drag(page, await onRepeats(page, startMs), await onRepeats(page, endMs));
}

async function inked(page, colour, fromMs, toMs, depth = 0) {
  return pixelsOf(
    page,
    colour,
    beside(await onRepeats(page, fromMs, depth), 0, -8),
    beside(await onRepeats(page, toMs, depth), 0, 8),
  );
}

siteTest("a repeat is inserted, moved, resized, counted and deleted", async (page) => {
  await openScore(page, scoreWith([]));
  await button(page).click();
  assert.equal(await button(page).getAttribute("aria-pressed"), "true");
  await page.mouse.move(...Object.values(await onRepeats(page, 300)));
  assert.ok((await inked(page, "--accent", 280, 340)) > 40, "the begin symbol follows the pointer");
  await pull(page, await onRepeats(page, 500), await onRepeats(page, 1000));
  assert.ok((await inked(page, "--accent", 980, 1000)) > 30, "the end symbol follows the pointer");
  await page.mouse.up();
  assertNear((await textsIn(page)).x1, (await onRepeats(page, 1000)).x - 26, 2);
  assert.deepEqual(await repeatsIn(page), [[500, 1000, 1]]);
  assert.equal(await button(page).getAttribute("aria-pressed"), "false");

  await drag(page, beside(await onRepeats(page, 500), 3), beside(await onRepeats(page, 200), 3));
  assert.deepEqual(await repeatsIn(page), [[200, 700, 1]]);
  await drag(page, beside(await onRepeats(page, 700), -3), beside(await onRepeats(page, 900), -3));
  const type = async (text) => {
    await click(page, beside(await onRepeats(page, 900), -20));
    await enter(page, text);
  };
  await type("12");
  await type("1.5");
  await page
    .getByRole("alert")
    .getByText(/must be a whole number/)
    .waitFor();
  assert.deepEqual(await repeatsIn(page), [[200, 900, 12]]);
  assert.ok("x12" in (await textsIn(page)));

  await insert(page, 1200, 1500);
  await click(page, await inLane(page, 0, 100));
  await click(page, beside(await onRepeats(page, 1200), 3), "Control");
  await click(page, beside(await onRepeats(page, 200), 3), "Control");
  const { items, repeat } = await selectionIn(page);
  assert.deepEqual([items, repeat], [0, 0], "only one repeat is selected at a time");
  await page.keyboard.press("Delete");
  assert.deepEqual(await repeatsIn(page), [[1200, 1500, 1]]);
});

siteTest("repeats nest four deep, and never partly overlap", async (page) => {
  await openScore(page, scoreWith([]));
  const nested = [
    [200, 1600, 1],
    [200, 1400, 1],
    [400, 1200, 1],
    [600, 1000, 1],
  ];
  for (const [startMs, endMs] of nested) await insert(page, startMs, endMs);
  assert.deepEqual(await repeatsIn(page), nested);
  await click(page, beside(await onRepeats(page, 200, 1), 3));
  assert.equal((await selectionIn(page)).repeat, 1, "of two with one start, the shorter is inside");

  for (const [startMs, endMs, cause] of [
    [700, 900, /limit of 4 levels/],
    [100, 1800, /limit of 4 levels/],
    [1500, 1900, /partly overlaps/],
  ]) {
    await insert(page, startMs, endMs);
    await page.getByRole("alert").getByText(cause).waitFor();
    await page.getByRole("alert").getByLabel("Dismiss").click();
  }
  await drag(page, beside(await onRepeats(page, 1000, 3), -3), beside(await onRepeats(page, 1300, 3), -3));
  await page
    .getByRole("alert")
    .getByText(/partly overlaps/)
    .waitFor();
  assert.deepEqual(
    await repeatsIn(page),
    nested.slice(0, 3).concat([[600, 1200, 1]]),
    "it stops where it was last allowed",
  );
});

siteTest("during play the active repeat is red, and none can be changed", async (page) => {
  await openScore(
    page,
    scoreWith([
      { start_ms: 0, end_ms: 500, count: 100_000 },
      { start_ms: 1000, end_ms: 1500 },
    ]),
  );
  const before = await repeatsIn(page);
  assert.equal(await inked(page, "--error", 0, 500), 0);
  await click(page, await inLane(page, 1, 1000));
  await page.keyboard.press("Space");
  await untilIn(page, () => window.troupe.transport.cursor.get().repeat === 0);
  assert.ok((await inked(page, "--error", 0, 500)) > 40);
  assert.equal(await inked(page, "--error", 1000, 1500), 0);

  assert.ok(await button(page).isDisabled());
  await drag(page, beside(await onRepeats(page, 1000), 3), await onRepeats(page, 1200));
  await page
    .getByRole("alert")
    .getByText(/cannot be changed while the timeline plays/)
    .waitFor();
  await page.keyboard.press("Delete");
  assert.deepEqual(await repeatsIn(page), before);
  await page.keyboard.press("Space");
  assert.equal(await inked(page, "--error", 0, 500), 0);
});
