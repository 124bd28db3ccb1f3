import assert from "node:assert/strict";
import { openScore, scoreIn, siteTest } from "./harness.mjs";
import { difference, glide, pixelsAt, stageIsSet } from "./staging.mjs";

async function startPosing(page, timeMs) {
  await openScore(page, glide({ "face.center_x": [0, 10] }));
  await stageIsSet(page);
  await page.evaluate((timeMs) => window.troupe.transport.seek(timeMs), timeMs);
  await page.keyboard.press("p");
  await page.getByRole("slider", { name: "Head" }).waitFor();
}

const handle = (page, name) => page.getByRole("button", { name, exact: true });

async function hold(page, locator, x, y) {
  await locator.hover();
  const box = await locator.boundingBox();
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 2 + x, box.y + box.height / 2 + y, { steps: 3 });
}

/** By the pixels of the robot's screen. */
async function dragOnScreen(page, name, x, y) {
  const scale = (await page.getByRole("img", { name: "Vector’s screen" }).boundingBox()).width / 184;
  await hold(page, handle(page, name), x * scale, y * scale);
  await page.mouse.up();
}

async function tracksIn(page) {
  return Object.fromEntries((await scoreIn(page)).timelines[0].tracks.map((track) => [track.name, track]));
}

function assertKeyed({ channels, items }, timeMs, expected) {
  const { values } = items.find((key) => key.time_ms === timeMs);
  for (const [channel, [value, tolerance]] of Object.entries(expected)) {
    const found = values[channels.indexOf(channel)];
    assert.ok(Math.abs(found - value) <= tolerance, `${channel} is ${found}, not ${value}`);
  }
}

siteTest("dragged handles make a pose, which is keyed and undone in one step", async (page) => {
  await startPosing(page, 600);
  const before = await scoreIn(page);
  const resting = await pixelsAt(page, 600);

  await dragOnScreen(page, "Left eye place", -6, 4);
  await page.getByRole("tab", { name: "Lids" }).click();
  await page.getByRole("button", { name: "Mirror the other eye" }).click();
  await dragOnScreen(page, "Right eye upper lid", 0, 26);
  await page.getByRole("tab", { name: "Face", exact: true }).click();
  await dragOnScreen(page, "Face place", 10, 0);
  const targets = {};
  for (const name of ["Head", "Lift"]) {
    const slider = page.getByRole("slider", { name, exact: true });
    await hold(page, slider, 0, -25);
    await page.mouse.up();
    targets[name] = Number(await slider.getAttribute("aria-valuenow"));
  }
  assert.ok(targets.Head > 10 && targets.Lift > 38, JSON.stringify(targets));
  const posed = await pixelsAt(page, 600);
  assert.ok(difference(posed, resting) > 30);
  assert.deepEqual(await scoreIn(page), before);

  await page.keyboard.press("k");
  const tracks = await tracksIn(page);
  assertKeyed(tracks.face, 600, {
    "eye.left.center_x": [8.107 - 6, 0.6],
    "eye.right.center_x": [-7.316 + 6, 0.6],
    "eye.right.center_y": [4, 0.6],
    "eye.right.upper_lid_y": [0.4, 0.02],
    "eye.left.upper_lid_y": [0, 0],
  });
  const [, gaze] = tracks["face.center_x"].items;
  assert.ok(gaze.time_ms === 600 && Math.abs(gaze.value - 16) < 0.6, JSON.stringify(gaze));
  for (const [name, target] of Object.entries(targets)) {
    const moves = tracks[name.toLowerCase()].items;
    assert.deepEqual(
      moves.map((move) => [move.time_ms + move.duration_ms, move.target]),
      [[600, target]],
    );
  }
  assert.equal(difference(await pixelsAt(page, 600), posed), 0);

  await page.keyboard.press("Control+z");
  assert.deepEqual(await scoreIn(page), before);
  assert.equal(difference(await pixelsAt(page, 600), resting), 0);
});

siteTest("the keyboard poses too, auto-key keys each change, and Escape takes back a drag", async (page) => {
  await startPosing(page, 500);
  const discard = page.getByRole("button", { name: "Discard the pose" });
  await hold(page, handle(page, "Left eye size"), -20, 10);
  assert.ok(await discard.isEnabled());
  await page.keyboard.press("Escape");
  await page.mouse.up();
  assert.ok(await discard.isDisabled());

  await page.getByRole("button", { name: "Auto-key" }).click();
  await handle(page, "Left eye place").press("Shift+ArrowDown");
  await page.getByRole("slider", { name: "Lift" }).press("End");
  await page.getByRole("slider", { name: "Lift" }).press("ArrowUp");
  const tracks = await tracksIn(page);
  assertKeyed(tracks.face, 500, { "eye.left.center_y": [5, 0.01], "eye.right.center_y": [5, 0.01] });
  assert.deepEqual(
    tracks.lift.items.map((move) => move.target),
    [92],
  );
  await page.keyboard.press("Control+z");
  assert.deepEqual(Object.keys(await tracksIn(page)), ["face.center_x", "face"]);
});
