import assert from "node:assert/strict";
import { untilIn } from "../../browser/until.mjs";
import { openScore, scoreIn, siteTest } from "./harness.mjs";
import { playButton, playThrough, setOffset, untilStopped } from "./listening.mjs";

const timeline = (members) => ({ timelines: [{ name: "test", tracks: [], ...members }] });
const clock = (page) => page.getByRole("timer", { name: "Time of the cursor" }).innerText();
const startsAt = (page) => page.evaluate(() => window.troupe.transport.startsAtMs.get());
const passes = (page, ms) => untilIn(page, (ms) => window.troupe.transport.cursor.get().written_ms > ms, ms);

siteTest("with a start offset, Play always starts there, and otherwise at the cursor", async (page) => {
  await openScore(page, timeline({ end_ms: 46_000 }));
  await setOffset(page, 45_500);
  assert.equal(await startsAt(page), 45_500);
  for (let time = 0; time < 2; time++) {
    const trail = await playThrough(page);
    assert.deepEqual([trail[0].written_ms, trail.at(-1).written_ms], [45_500, 46_000]);
    await page.keyboard.press("Home");
  }
  await setOffset(page, 0);
  await page.keyboard.press("End");
  await page.keyboard.press(",");
  assert.equal(await clock(page), "0:45.967");
  assert.equal(Math.round((await playThrough(page))[0].written_ms), 45_967);
});

siteTest("Include repeats makes the offset count the time spent in them", async (page) => {
  await openScore(page, timeline({ end_ms: 2000, repeats: [{ start_ms: 0, end_ms: 1000, count: 1 }] }));
  await setOffset(page, 1600);
  assert.deepEqual((await playThrough(page))[0], { written_ms: 1600, repeat: null });

  await page.getByRole("checkbox", { name: "Include repeats" }).click();
  assert.equal(await startsAt(page), 600);
  const trail = await playThrough(page);
  assert.deepEqual(trail[0], { written_ms: 600, repeat: 0 });
  assert.ok(
    trail.every(({ written_ms }) => written_ms >= 600),
    "the second pass is the last",
  );
});

siteTest("an offset that is no time, or lies past the end, is explained", async (page) => {
  await openScore(page, timeline({ end_ms: 1000 }));
  await setOffset(page, "soon");
  await page.getByText('"soon" is not a number of milliseconds').waitFor();
  await setOffset(page, 5000);
  await page.keyboard.press("Space");
  await page.getByText("The start offset lies past the end").waitFor();
});

siteTest("the cursor follows nested repeats exactly, and names the active one", async (page) => {
  const repeats = [
    { start_ms: 0, end_ms: 2000, count: 1 },
    { start_ms: 0, end_ms: 1000, count: 1 },
  ];
  await openScore(page, timeline({ end_ms: 2500, repeats }));
  // The audio clock is stepped by hand, so that a busy machine misses no pass.
  await page.evaluate(() => {
    const { output } = window.troupe.sounds;
    const real = output.heardS.bind(output);
    let heardS = output.context.currentTime;
    output.heardS = () => {
      heardS = Math.min(real(), heardS + 0.3);
      return heardS;
    };
  });
  const stretches = [];
  let last = { written_ms: Number.POSITIVE_INFINITY };
  for (const cursor of await playThrough(page)) {
    assert.equal(cursor.repeat, [1, 0, null][Math.floor(cursor.written_ms / 1000)]);
    if (cursor.repeat !== last.repeat || cursor.written_ms < last.written_ms) stretches.push(cursor.repeat);
    last = cursor;
  }
  assert.deepEqual(stretches, [1, 1, 0, 1, 1, 0, null]);
});

siteTest("repeats are locked while it plays, and other edits take effect", async (page) => {
  await openScore(page, timeline({ end_ms: 600_000 }));
  const apply = (edit) => page.evaluate((edit) => window.troupe.editor.apply("edit", edit), edit);
  const repeat = { type: "set_repeat", start_ms: 0, end_ms: 100, count: 1 };
  await playButton(page).click();
  await passes(page, 0);
  assert.equal(await apply(repeat), false);
  assert.ok(await apply({ type: "set_end", end_ms: 300 }));
  await untilStopped(page);
  assert.ok(await apply(repeat));
  assert.equal((await scoreIn(page)).timelines[0].repeats.length, 1);
});

siteTest("an event that waits halts the cursor until it is released", async (page) => {
  const items = [{ time_ms: 200, name: "answer", waits: true }];
  await openScore(page, timeline({ end_ms: 500, tracks: [{ name: "events", type: "event", items }] }));
  await page.keyboard.press("Space");
  const release = page.getByRole("button", { name: "Release answer" });
  await release.waitFor();
  assert.equal(await clock(page), "0:00.200");
  await release.click();
  await untilStopped(page);
  assert.equal(await clock(page), "0:00.500");
});

siteTest("a loop goes back to the offset until it is turned off", async (page) => {
  await openScore(page, timeline({ end_ms: 1330 }));
  await setOffset(page, 1000);
  await page.keyboard.press("l");
  await page.evaluate(() => {
    const { cursor } = window.troupe.transport;
    let last = 0;
    window.returns = [];
    cursor.subscribe(() => {
      if (cursor.get().written_ms < last) window.returns.push(cursor.get().written_ms);
      last = cursor.get().written_ms;
    });
  });
  await page.keyboard.press("Space");
  await untilIn(page, () => window.returns.length >= 2);
  await page.keyboard.press("l");
  await untilStopped(page);
  assert.ok(await page.evaluate(() => window.returns.every((ms) => ms >= 1000)));
  assert.equal(await clock(page), "0:01.330");
});

siteTest("a drag is followed live in a small score, and at its end in a large one", async (page) => {
  for (const [count, isLive] of [
    [10, true],
    [20_000, false],
  ]) {
    const items = Array.from({ length: count }, (_, index) => ({ time_ms: index, values: [index % 7] }));
    await openScore(page, timeline({ tracks: [{ name: "x", type: "curve", channels: ["x"], items }] }));
    const lengths = await page.evaluate(() => {
      const { editor, transport } = window.troupe;
      editor.select({ all: true });
      editor.preview({ type: "shift", by_ms: 1000 });
      const during = transport.durationMs.get();
      editor.commit("move");
      const after = transport.durationMs.get();
      editor.undo();
      return [during, after];
    });
    assert.deepEqual(lengths, [count - 1 + (isLive ? 1000 : 0), count + 999]);
  }
});

siteTest("the cursor can stand past the end, also after a repeat", async (page) => {
  await openScore(page, timeline({ repeats: [{ start_ms: 800, end_ms: 1200, count: 3 }] }));
  await page.evaluate(() => window.troupe.transport.seek(1500));
  assert.equal(await clock(page), "0:01.500");
});
