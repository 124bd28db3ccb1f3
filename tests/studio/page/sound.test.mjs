import assert from "node:assert/strict";
import { until, untilIn } from "../../browser/until.mjs";
import { dropFiles, openScore, scoreIn, siteTest } from "./harness.mjs";
import {
  keepFile,
  listen,
  loudestIn,
  midiOf,
  playThrough,
  setOffset,
  staircase,
  stepsIn,
  takeHeard,
  wavOf,
} from "./listening.mjs";

const media = (path, duration_ms, more) => ({
  name: path,
  type: "media",
  path,
  time_ms: 0,
  duration_ms,
  ...more,
});

/** A file that is still being read joins in late. */
const untilRead = (page, name) =>
  page.evaluate((name) => window.troupe.sounds.load(name).then(() => {}), name);

async function openWith(page, [name, bytes], members) {
  await keepFile(page, name, bytes);
  await openScore(page, { timelines: [{ name: "test", ...members }] });
  await untilRead(page, name);
  await listen(page);
}

async function heardInPlay(page) {
  await playThrough(page);
  return takeHeard(page);
}

/** What `drawLane` makes of a file: for each row of pixels, the columns that it fills. */
function laneOf(page, path, fromMs, toMs) {
  return page.evaluate(
    ([path, fromMs, toMs]) => {
      const area = { x: 0, y: 0, width: 100, height: 40 };
      const context = new OffscreenCanvas(area.width, area.height).getContext("2d");
      const texts = [];
      context.fillText = (text) => texts.push(text);
      window.troupe.sounds.drawLane(context, path, area, fromMs, toMs);
      const { data } = context.getImageData(0, 0, area.width, area.height);
      const row = (y) =>
        [...Array(area.width).keys()].filter((x) => data[4 * (y * area.width + x) + 3] > 127);
      return { texts, rows: [...Array(area.height).keys()].map(row) };
    },
    [path, fromMs, toMs],
  );
}

siteTest("media plays from the start offset, in step with the cursor", async (page) => {
  await openWith(page, ["stairs.wav", staircase(7)], { tracks: [media("stairs.wav", 7000)] });
  await setOffset(page, 4000);
  await page.evaluate(() => {
    const { sounds, transport } = window.troupe;
    const real = sounds.output.heardS.bind(sounds.output);
    let heardS = 0;
    sounds.output.heardS = () => {
      heardS = Math.max(heardS, real());
      return heardS;
    };
    transport.cursor.subscribe(() => {
      const { written_ms } = transport.cursor.get();
      if (written_ms > 4000 && written_ms < 7000) window.originS = heardS - written_ms / 1000;
    });
  });
  const blocks = await heardInPlay(page);
  assert.deepEqual(stepsIn(blocks), [5, 6, 7]);
  const [riseS] = blocks.find(([, , high]) => high > 0.68);
  const originS = await page.evaluate(() => window.originS);
  assert.ok(Math.abs(riseS - originS - 6) < 0.01, `the step at 6 s came at ${riseS - originS}`);
});

siteTest("a long file plays without a click, from between two of its samples", async (page) => {
  await openWith(page, ["hum.wav", wavOf(5.3, () => 0.3)], { tracks: [media("hum.wav", 5300)] });
  for (const offsetMs of [3000.06, 3000.07]) {
    await setOffset(page, offsetMs);
    const blocks = await heardInPlay(page);
    const isSteady = ([, low, high]) => low > 0.299 && high < 0.301;
    const hum = blocks.slice(blocks.findIndex(isSteady), blocks.findLastIndex(isSteady));
    assert.ok(hum.length > 0);
    assert.deepEqual(
      hum.filter((block) => !isSteady(block)),
      [],
    );
  }
});

siteTest("media does not repeat, while a sound cue does", async (page) => {
  const repeats = [{ start_ms: 0, end_ms: 1500, count: 1 }];
  await openWith(page, ["stairs.wav", staircase(3)], { repeats, tracks: [media("stairs.wav", 3000)] });
  assert.deepEqual(stepsIn(await heardInPlay(page)), [1, 2, 3]);

  await keepFile(
    page,
    "Pair.wav",
    wavOf(1.4, (time) => (time < 0.9 ? 0.1 : 0.2)),
  );
  const items = [{ time_ms: 0, groups: [[{ sound: "pair" }]] }];
  await openScore(page, {
    timelines: [{ name: "cues", repeats, tracks: [{ name: "s", type: "sound", items }] }],
  });
  await untilRead(page, "Pair.wav");
  assert.deepEqual(stepsIn(await heardInPlay(page)), [1, 2, 1, 2]);
});

siteTest("mute and solo silence a track, even as it plays", async (page) => {
  const tracks = [
    media("hum.wav", 90_000),
    { name: "other", type: "event", items: [{ time_ms: 90_000, name: "end" }] },
  ];
  await openWith(page, ["hum.wav", wavOf(90, () => 0.3)], { tracks });
  const set = (edit) =>
    page.evaluate((edit) => window.troupe.editor.apply("set", { type: "set_track", ...edit }), edit);
  const hears = (level) =>
    untilIn(page, (level) => Math.abs(window.heard.at(-1)?.[2] - level) < 0.001, level);
  await page.keyboard.press("Space");
  await hears(0.3);
  for (const silencing of [
    { track: 0, mute: true },
    { track: 1, solo: true },
  ]) {
    await set(silencing);
    await hears(0);
    await page.keyboard.press("Control+z");
    await hears(0.3);
  }
  await page.keyboard.press("Space");
  await hears(0);
});

siteTest("stepping and scrubbing sound a moment of what is there", async (page) => {
  await openWith(page, ["stairs.wav", staircase(4)], { tracks: [media("stairs.wav", 4000)] });
  const heardAfter = (move) =>
    until(async () => {
      await move();
      const blocks = await takeHeard(page);
      assert.equal(loudestIn(blocks.slice(-10)), 0);
      return stepsIn(blocks).join();
    });
  assert.equal(await heardAfter(() => page.keyboard.press(".")), "1");
  assert.equal(await heardAfter(() => page.evaluate(() => window.troupe.transport.scrub(2400))), "3");
});

siteTest("a dropped sound becomes a track of its true length, with a waveform", async (page) => {
  await dropFiles(page, [
    "burst.wav",
    wavOf(2, (time) => (time >= 1 && time < 1.5 ? 0.9 * Math.sin(6000 * time) : 0)),
  ]);
  await page.getByRole("radio", { name: "A media track" }).click();
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.equal((await scoreIn(page)).timelines[0].tracks.at(-1).duration_ms, 2000);
  const loud = await until(async () => {
    const row = (await laneOf(page, "burst.wav", 0, 2000)).rows[10];
    return row.length > 0 && row;
  });
  assert.deepEqual([loud[0], loud.at(-1), loud.length], [50, 74, 25]);
});

siteTest("MIDI is drawn as bars by instrument, and heard", async (page) => {
  const song = midiOf([
    [0, 60, 0, 1],
    [1, 67, 2, 2],
  ]);
  await openWith(page, ["tune.mid", song], { tracks: [media("tune.mid", 2000)] });
  const { rows } = await laneOf(page, "tune.mid", 0, 2000);
  assert.deepEqual(
    [rows[10], rows[30]].map((row) => [row[0], row.length]),
    [
      [0, 25],
      [50, 50],
    ],
  );
  await setOffset(page, 1100);
  assert.ok(loudestIn(await heardInPlay(page)) > 0.03);
});

siteTest("a missing or bad file says so in its lane", async (page) => {
  await dropFiles(page, ["bad.wav", "RIFF....WAVEnothing that is sound"]);
  assert.match(
    await page.getByRole("dialog").getByRole("alert").filter({ hasText: "bad.wav" }).innerText(),
    /cannot decode it.*troupe studio/s,
  );
  await page.keyboard.press("Escape");
  const told = (path) =>
    until(async () => (await laneOf(page, path, 0, 1000)).texts.find((text) => text.startsWith(path)));
  assert.match(await told("bad.wav"), /cannot decode/);
  assert.match(await told("gone.wav"), /no such file/);
});
