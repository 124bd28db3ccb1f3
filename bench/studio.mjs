// Scrolls, zooms and drags in the built studio with real input events, and reads the script's time from a trace.
// Usage: node studio.mjs

import { fileURLToPath } from "node:url";
import { launchChromium } from "../tests/browser/browser.mjs";
import { holding, inLane } from "../tests/studio/page/canvas.mjs";
import { serveSite } from "../tests/studio/page/site.mjs";
import { scriptPerFrame } from "./support/script_time.mjs";

const tracks = 100;
const lengthMs = 60_000;
const dragged = { tracks: 20, keysEach: 50 };
const framesEach = 60;
const rounds = 3;

/** Keys are up to a fifth of their spacing off the grid, and every third one eases. */
function scoreOf(keys) {
  const spacingMs = lengthMs / (keys / tracks);
  const items = (track) =>
    Array.from({ length: keys / tracks }, (_, index) => ({
      time_ms: Math.round(spacingMs * (index + 0.3 + 0.2 * Math.sin(index * 7 + track * 13))),
      value: Number(Math.sin(index + track).toFixed(3)),
      easing: index % 3 === 0 ? "cubic-in-out" : "linear",
    }));
  const curves = Array.from({ length: tracks }, (_, track) => ({
    name: `track ${track}`,
    type: "curve",
    channel: `channel.${track}`,
    items: items(track),
  }));
  return { troupe: 1, timelines: [{ name: "bench", end_ms: lengthMs, tracks: curves }] };
}

async function open(page, score) {
  await page.evaluate(
    (text) => window.troupe.editor.open(new TextEncoder().encode(text)),
    JSON.stringify(score),
  );
}

/** Puts this much of the timeline in sight, and the pointer in the middle of it. */
async function show(page, spanMs) {
  await page.evaluate((endMs) => {
    window.troupe.view.axis.fit({ startMs: 0, endMs });
    window.troupe.view.lanes.scrollY.set(0);
  }, spanMs);
  const { x, y } = await inLane(page, 3, spanMs / 2);
  await page.mouse.move(x, y);
}

/** Each step gets a frame of its own. The second half of them go back. */
async function thereAndBack(page, step) {
  for (let frame = 0; frame < framesEach; frame++) {
    await step(frame < framesEach / 2 ? 1 : -1, frame);
    await page.waitForTimeout(25);
  }
}

async function scroll(page, spanMs) {
  await show(page, spanMs);
  return scriptPerFrame(page, "wheel", () =>
    thereAndBack(page, (way) => page.mouse.wheel(40 * way, 20 * way)),
  );
}

/** From everything to a fortieth of it, and so through every density. */
async function zoom(page, spanMs) {
  await show(page, spanMs);
  return scriptPerFrame(page, "wheel", () =>
    holding(page, "Control", () => thereAndBack(page, (way) => page.mouse.wheel(0, -20.5 * way))),
  );
}

async function dragKeys(page, score) {
  await show(page, lengthMs / 4);
  const spacingMs = lengthMs / score.timelines[0].tracks[0].items.length;
  const box = {
    start_ms: 0,
    end_ms: spacingMs * dragged.keysEach,
    first_track: 0,
    end_track: dragged.tracks,
  };
  const count = await page.evaluate((box) => {
    const { core, editor } = window.troupe;
    core.call("lanes.select_box", box);
    editor.selected();
    return editor.selection.get().items;
  }, box);
  const { x, y } = await inLane(page, 3, score.timelines[0].tracks[3].items[4].time_ms);
  await page.mouse.move(x, y);
  const frames = await scriptPerFrame(page, "pointermove", async () => {
    await page.mouse.down();
    await thereAndBack(page, (_, frame) => page.mouse.move(x + 5 * (frame + 1), y));
  });
  await page.mouse.up();
  const { undo, items } = await page.evaluate(() => ({
    ...window.troupe.editor.outline.get(),
    ...window.troupe.editor.selection.get(),
  }));
  if (undo !== "move" || items !== count || count !== dragged.tracks * dragged.keysEach)
    throw new Error(`the drag did not move 1,000 keys, but ${items}`);
  return frames;
}

/** Speech-like bursts of noise, as 16-bit mono at 8 kHz. */
async function addHourOfAudio(page) {
  await open(page, { troupe: 1 });
  await page.evaluate(async () => {
    const rate = 8000;
    const samples = new Int16Array(22 + 3600 * rate);
    for (let at = 22; at < samples.length; at++)
      samples[at] = (Math.random() - 0.5) * 60_000 * Math.sin(at / 1500) * Math.sin(at / 41_000);
    const bytes = new Uint8Array(samples.buffer);
    const word = (text) => new DataView(new TextEncoder().encode(text).buffer).getUint32(0, true);
    const header = [
      word("RIFF"),
      bytes.length - 8,
      word("WAVE"),
      word("fmt "),
      16,
      0x10001,
      rate,
      2 * rate,
      0x100002,
      word("data"),
      bytes.length - 44,
    ];
    new Uint32Array(samples.buffer).set(header);
    const { files, sounds } = window.troupe;
    await sounds.addTrack(await files.keep("hour.wav", bytes));
    for (let loaded = -1; loaded !== sounds.loaded.get(); await new Promise((done) => setTimeout(done, 3000)))
      loaded = sounds.loaded.get();
  });
}

const round = (value) => Number(value.toFixed(2));
const p95 = (values) => round([...values].sort((a, b) => a - b)[Math.ceil(0.95 * values.length) - 1]);

const site = await serveSite(fileURLToPath(new URL("../build/studio", import.meta.url)));
const browser = await launchChromium();
const frames = {};
const record = (name, more) => {
  frames[name] = [...(frames[name] ?? []), ...more];
};
try {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  page.setDefaultTimeout(120_000);
  await page.goto(`${site.url}#open=`);
  await page.getByRole("main").waitFor();
  // The two sizes take turns, so that neither has the warmer engine or the quieter machine.
  for (let turn = 0; turn < 2 * rounds; turn++) {
    const keys = turn % 2 === 0 ? 50_000 : 5000;
    console.error(`With ${keys} keys...`);
    const score = scoreOf(keys);
    await open(page, score);
    record(`scroll ${keys}`, await scroll(page, lengthMs / 4));
    record(`zoom ${keys}`, await zoom(page, lengthMs));
    record(`drag ${keys}`, await dragKeys(page, score));
  }
  console.error("With an hour of audio...");
  await addHourOfAudio(page);
  for (const spanMs of [1_800_000, 60_000, 1000]) record("audio", await scroll(page, spanMs));
} finally {
  await browser.close();
  site.stop();
}

const cpu = (name) => p95(frames[name].map(({ cpuMs }) => cpuMs));
const elapsed = (name) => p95(frames[name].map(({ elapsedMs }) => elapsedMs));
const cases = ["scroll", "zoom", "drag"].map((gesture) => ({
  gesture,
  ms_50k: cpu(`${gesture} 50000`),
  ms_5k: cpu(`${gesture} 5000`),
  ratio: round(cpu(`${gesture} 50000`) / cpu(`${gesture} 5000`)),
  elapsed_ms_50k: elapsed(`${gesture} 50000`),
  frames: frames[`${gesture} 50000`].length,
}));
console.log("Milliseconds of script in a frame, at the 95th percentile:");
console.table(cases);
console.log(
  JSON.stringify({
    p95_ms: Math.max(...cases.map((each) => each.ms_50k)),
    ratio: Math.max(...cases.map((each) => each.ratio)),
    audio_p95_ms: cpu("audio"),
    audio_elapsed_p95_ms: elapsed("audio"),
    cases,
  }),
);
