import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "../../browser/until.mjs";
import { centreOf, drag, inLane } from "./canvas.mjs";
import { browserFlags, downloadBy, dropFiles, openScore, scoreIn, siteTest } from "./harness.mjs";
import { keepFile, midiOf, wavOf } from "./listening.mjs";
import { scratch } from "./scratch.mjs";
import { serverTest } from "./server.mjs";
import { add, line, trackNames } from "./speaking.mjs";

browserFlags.push(`--use-file-for-fake-audio-capture=${line}`);

siteTest("a voice joins the open score as one step, with its mood and touch, and is shown", async (page) => {
  await openScore(page, { timelines: [{ name: "mine", end_ms: 500 }] });
  const before = await scoreIn(page);
  await dropFiles(page, line);
  await page.getByRole("combobox", { name: "Mood" }).selectOption("happy");
  await page.getByRole("checkbox", { name: /With touch/ }).check();
  await add(page, "A performance");

  const { timelines } = await scoreIn(page);
  assert.deepEqual(
    timelines.map(({ name }) => name),
    ["mine", "line"],
  );
  for (const name of ["voice", "mood", "mouth PP", "touch"])
    assert.ok(trackNames(timelines[1]).includes(name), name);
  assert.equal(await page.evaluate(() => window.troupe.editor.outline.get().shown), 1);
  await page.keyboard.press("Control+z");
  assert.deepEqual(await scoreIn(page), before);
});

siteTest("a song becomes a launch for each note", async (page) => {
  await dropFiles(page, [
    "tune.mid",
    midiOf([
      [0, 60, 0, 1],
      [0, 72, 2, 2],
    ]),
  ]);
  await add(page, "Touch");
  const { tracks } = (await scoreIn(page)).timelines[0];
  const { items } = tracks.find(({ type }) => type === "launch");
  assert.deepEqual(
    items.map((item) => [item.time_ms, item.duration_ms]),
    [
      [0, 500],
      [1000, 1000],
    ],
  );
});

siteTest("a long file shows its progress, and cancelling adds nothing", async (page) => {
  const before = await scoreIn(page);
  await dropFiles(page, ["long.wav", wavOf(200, (time) => Math.sin(900 * time) / 2)]);
  await page.getByRole("button", { name: "Add", exact: true }).waitFor();
  // Each block is held back, so that it cannot finish first.
  await page.evaluate(async () => {
    const { tape } = await window.troupe.sounds.load("long.wav");
    const read = tape.read.bind(tape);
    const released = Promise.withResolvers();
    window.release = released.resolve;
    tape.read = (frame, count) =>
      (frame > 0 ? released.promise : Promise.resolve()).then(() => read(frame, count));
  });
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await until(() => page.getByRole("progressbar", { name: "Listening" }).evaluate((bar) => bar.value > 0));
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.evaluate(() => window.release());
  await dropFiles(page, line);
  await add(page, "A media track");
  assert.equal((await scoreIn(page)).timelines.length, before.timelines.length);
  assert.deepEqual(trackNames((await scoreIn(page)).timelines[0]), ["line.wav"]);
});

serverTest("the server decodes what the browser cannot", {}, async (page) => {
  const aiff = join(scratch, "line.aiff");
  execFileSync("ffmpeg", ["-loglevel", "error", "-i", line, aiff]);
  await dropFiles(page, aiff);
  await add(page, "A media track");
  const [track] = (await scoreIn(page)).timelines[0].tracks;
  const wav = readFileSync(line);
  assert.ok(Math.abs(track.duration_ms - (1000 * (wav.length - 44)) / wav.readUInt32LE(28)) < 1);
});

serverTest(
  "a recording shows its level, is kept as WAV, and becomes a performance",
  {},
  async (page, desk) => {
    await page.keyboard.press("Alt+r");
    await until(() =>
      page.getByRole("meter", { name: "Microphone level" }).evaluate((meter) => meter.value > 0.5),
    );
    await until(async () => (await page.getByRole("timer", { name: "Time recorded" }).innerText()) >= "0:03");
    await page.getByRole("button", { name: "Stop and keep" }).click();
    await add(page, "A performance");

    const [timeline] = (await scoreIn(page)).timelines;
    assert.ok(trackNames(timeline).includes("mouth PP"));
    const wav = readFileSync(join(desk.folder, timeline.tracks[0].path));
    assert.equal(wav.readUInt32LE(40), wav.length - 44);
    assert.ok(wav.length >= 3 * wav.readUInt32LE(28));
  },
);

siteTest("a recording that cannot be kept is downloaded", async (page) => {
  await page.evaluate(() => {
    window.troupe.files.keep = () => Promise.reject(new Error("the disk is full"));
  });
  await page.keyboard.press("Alt+r");
  await until(async () => (await page.getByRole("timer", { name: "Time recorded" }).innerText()) >= "0:01");
  assert.ok(
    !(await page.evaluate(() => window.dispatchEvent(new Event("beforeunload", { cancelable: true })))),
  );
  const download = await downloadBy(page, () => page.getByRole("button", { name: "Stop and keep" }).click());
  assert.equal(readFileSync(await download.path()).toString("latin1", 8, 12), "WAVE");
});

siteTest("a live microphone drives the character, and leaves the score alone", async (page) => {
  const before = await scoreIn(page);
  const widest = () =>
    page.evaluate(() => {
      const channels = Object.entries(window.troupe.core.call("playback.channels"));
      return Math.max(...channels.filter(([name]) => name.startsWith("viseme.")).map(([, value]) => value));
    });
  assert.equal(await widest(), 0);
  await page.keyboard.press("Alt+m");
  await until(async () => (await widest()) > 0.5);
  await page.getByRole("button", { name: "Live microphone", pressed: true }).click();
  assert.equal(await widest(), 0);
  assert.deepEqual(await scoreIn(page), before);
});

siteTest("a refused microphone is explained", async (page) => {
  await page.evaluate(() => {
    navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("denied", "NotAllowedError"));
  });
  await page.getByRole("button", { name: "Record a voice" }).click();
  await page.getByText(/not allowed to use the microphone.*Allow it/).waitFor();
  assert.equal(await page.getByRole("dialog").count(), 0);
});

serverTest("MP4, K3G and SKM files are listed, and dragged onto the timeline", {}, async (page) => {
  for (const [name, brand] of Object.entries({ "a.mp4": "isom", "a.k3g": "k3g1", "a.skm": "skm2" })) {
    const file = join(scratch, name);
    execFileSync("ffmpeg", ["-loglevel", "error", "-i", line, "-f", "mp4", "-brand", brand, file]);
    await keepFile(page, name, readFileSync(file));
    const listed = page.getByRole("region", { name: "Media" }).getByRole("button", { name, exact: true });
    await listed.scrollIntoViewIfNeeded();
    await drag(page, await centreOf(listed), await inLane(page, 1, 500));
    await page.getByRole("region", { name: "Tracks" }).getByRole("listitem", { name }).waitFor();
    const { type, path, duration_ms } = (await scoreIn(page)).timelines[0].tracks.at(-1);
    assert.deepEqual([type, path, duration_ms > 2000], ["media", name, true]);
  }
});
