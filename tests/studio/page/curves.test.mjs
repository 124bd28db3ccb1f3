import assert from "node:assert/strict";
import { assertNear, beside, click, doubleClick, drag, onCurve, pixelsOf, selectionIn } from "./canvas.mjs";
import { openScore, scoreIn, siteTest } from "./harness.mjs";
import { enter } from "./typing.mjs";

const keysIn = async (page) => (await scoreIn(page)).timelines[0].tracks[0].items;

/** Whether the first line goes through this point. */
async function passes(page, ms, value) {
  const place = await onCurve(page, ms, value);
  return (await pixelsOf(page, "--kind-curve", beside(place, -4, -3), beside(place, 4, 3))) > 0;
}

siteTest("the curve editor shows true easings, and edits keys and handles", async (page) => {
  const items = [
    { time_ms: 0, values: [0, 0.2] },
    { time_ms: 1000, values: [1, 0.3] },
    { time_ms: 2000, values: [0.5, 0.1] },
  ];
  await openScore(page, {
    timelines: [
      {
        name: "main",
        tracks: [{ name: "face", type: "curve", channels: ["face.scale_x", "face.scale_y"], items }],
      },
    ],
  });
  await page.getByRole("tab", { name: "Curves" }).click();
  assert.ok(await passes(page, 500, 0.5));

  await click(page, await onCurve(page, 0, 0));
  await page.keyboard.press("e");
  await enter(page, "quad-in");
  await page.getByRole("toolbar", { name: "Timeline tools" }).getByText("quad-in").waitFor();
  assert.deepEqual([await passes(page, 700, 0.7), await passes(page, 700, 0.49)], [false, true]);

  await drag(page, await onCurve(page, 1000, 1), await onCurve(page, 1200, 0.8));
  const [, moved] = await keysIn(page);
  assertNear(moved.time_ms, 1200);
  assertNear(moved.values, [0.8, 0.3], 0.01);
  await drag(page, await onCurve(page, 1200 + 800 / 3, 0.7), await onCurve(page, 1600, 0.8));
  assertNear((await keysIn(page))[1].easing, [0.5, 0, 0.667, 0.667], 0.04);

  await page.getByLabel("Filter the channels").fill("scale_y");
  await page.getByRole("button", { name: "Show only the channels listed" }).click();
  await doubleClick(page, await onCurve(page, 600, 0.13));
  const added = (await keysIn(page))[3];
  assertNear(added.values, [0.2, 0.13], 0.01);

  await drag(page, await onCurve(page, 300, 0.17), await onCurve(page, 2040, 0.095));
  assert.equal((await selectionIn(page)).items, 2);
  await page.keyboard.press("Alt+ArrowUp");
  const raised = await keysIn(page);
  assert.deepEqual([raised[2].values[0], raised[2].values[1] > 0.1, raised[1].values[1]], [0.5, true, 0.3]);
  await page.keyboard.press("Delete");
  assert.equal((await keysIn(page)).length, 2);
});

siteTest("the curve editor edits the library's curves and contours", async (page) => {
  const effects = [
    {
      name: "bump",
      type: "curve",
      channel: "face.scale_y",
      items: [
        { time_ms: 0, value: 0 },
        { time_ms: 500, value: 2 },
      ],
    },
    {
      name: "thud",
      type: "haptic",
      kind: "contour",
      amplitude: [
        [0, 0],
        [200, 1],
        [800, 0],
      ],
      transients: [{ time_ms: 600, amplitude: 0.8 }],
    },
  ];
  await openScore(page, { effects, timelines: [{ name: "main" }] });
  await page.getByRole("tab", { name: "Curves" }).click();
  await page.getByText("This timeline has no curves").waitFor();
  const edit = (name) => page.getByRole("region", { name: "Effects" }).getByRole("button", { name }).click();

  await edit("bump");
  await drag(page, await onCurve(page, 500, 2), await onCurve(page, 400, 1), "Shift");
  const [, key] = (await scoreIn(page)).effects[0].items;
  assertNear([key.time_ms, key.value], [400, 2], 1);

  await edit("thud");
  await drag(page, await onCurve(page, 600, 0.8), await onCurve(page, 700, 0.5));
  await drag(page, await onCurve(page, 200, 1), beside(await onCurve(page, 200, 1), 0, -10));
  await page.getByRole("region", { name: "Channels" }).getByRole("button", { name: "sharpness" }).click();
  await doubleClick(page, await onCurve(page, 100, 0.9));
  await click(page, await onCurve(page, 0, 0));
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Delete");
  const { amplitude, sharpness, transients } = (await scoreIn(page)).effects[1];
  assert.deepEqual(
    amplitude,
    [
      [0, 0],
      [200, 1],
    ],
    "a level stops at 1",
  );
  assertNear([sharpness[0][0], transients[0].time_ms], [100, 700]);
  assertNear([sharpness[0][1], transients[0].amplitude], [0.9, 0.5], 0.02);
});
