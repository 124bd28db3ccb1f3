// Holds the mouth against the sound that really comes out, on the audio clock.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Troupe } from "../../../build/js/index.js";
import { until } from "../../browser/until.mjs";
import { serveSite } from "../../studio/page/site.mjs";
import { spoken, total } from "../voice.mjs";
import { policy, projectFrom, startBrowser } from "./project.mjs";

const project = projectFrom("tests/js/page/recorder");
const voice = spoken("Mama, papa, may we bake a big apple pie?", 24_000);
writeFileSync(join(project, "voice.pcm"), voice);
const site = await serveSite(
  project,
  (_, response) => void response.setHeader("Content-Security-Policy", policy),
);
after(site.stop);
const open = await startBrowser();
const troupe = await Troupe.load();
const rateHz = 48_000;

/** Runs `scene` in a page that has been clicked, with the voice's samples. */
async function record(t, scene) {
  const page = await open(t, site.url);
  await page.click("button");
  const samples = await page.evaluateHandle(
    async () => new Int16Array(await (await fetch("voice.pcm")).arrayBuffer()),
  );
  const result = await page.evaluate(scene, samples);
  return { ...result, sound: new Int16Array(new Uint8Array(Buffer.from(result.sound, "base64")).buffer) };
}

/** The stretches, in seconds, that have no 20 ms of pure silence. */
function runsIn(sound) {
  const runs = [];
  sound.forEach((sample, i) => {
    if (sample === 0) return;
    if (!(i / rateHz - runs.at(-1)?.end < 0.02)) runs.push({ start: i / rateHz });
    runs.at(-1).end = i / rateHz;
  });
  return runs;
}

/** By how many seconds the mouths that were seen in a stretch trail those that the recorded sound calls for. */
function lagOf(sound, mouths, { start, end }) {
  const lipSync = troupe.liveLipSync(rateHz);
  const wanted = [...lipSync.push(sound), ...lipSync.end()];
  const seen = mouths.filter(({ seconds }) => seconds > start && seconds < end);
  assert.ok(seen.some(({ weights }) => total(weights) > 0.5));
  const mismatch = (lag) =>
    total(
      seen.flatMap(({ seconds, weights }) => {
        const frame = wanted[Math.floor((seconds - lag) * 100)];
        return weights.map((weight, i) => (weight - (frame?.weights[i] ?? 0)) ** 2);
      }),
    );
  const lags = Array.from({ length: 121 }, (_, i) => (i - 60) / 200);
  return lags.reduce((best, lag) => (mismatch(lag) < mismatch(best) ? lag : best));
}

function assertInStep(t, { sound, mouths }, runs) {
  const lags = runs.map((run) => lagOf(sound, mouths, run));
  t.diagnostic(`the mouth trails by ${lags.map((lag) => 1000 * lag).join(", ")} ms`);
  assert.ok(lags.every((lag) => Math.abs(lag) < 0.04));
}

function assertShutBetween(runs, mouths) {
  const apart = mouths.filter(({ seconds }) =>
    runs.every(({ start, end }) => seconds < start - 0.04 || seconds > end + 0.04),
  );
  assert.ok(apart.length > 10);
  assert.deepEqual(
    apart.filter(({ weights }) => total(weights) > 0),
    [],
  );
}

test("across underruns and a slow output, the mouth is within 40 ms, and shut in the gaps", async (t) => {
  const recording = await record(t, async (samples) => {
    const recorder = await Recorder.start({ latencyHint: 0.08 });
    const player = await SpeechPlayer.create(recorder.context, { destination: recorder.destination });
    recorder.watch(player);
    const cuts = [0.22, 1.0, 1.75, 2.6].map((seconds) => seconds * 24_000);
    for (const [i, gap] of [0.3, 0.45, 0].entries()) {
      player.push(samples.subarray(cuts[i], cuts[i + 1]), 24_000);
      await recorder.wait((cuts[i + 1] - cuts[i]) / 24_000 + gap);
    }
    return { wasHeard: await player.end(), ...(await recorder.finish()) };
  });
  const runs = runsIn(recording.sound);
  t.diagnostic(`the output's latency is ${Math.round(1000 * recording.latency)} ms`);
  assert.ok(recording.wasHeard);
  assert.equal(runs.length, 3);
  assert.ok(Math.abs(total(runs.map(({ start, end }) => end - start)) - 2.38) < 0.06);
  assertInStep(t, recording, runs);
  assertShutBetween(runs, recording.mouths);
});

test("an interruption tells how much was heard, drops its emotes, and leaves the player ready", async (t) => {
  const { sound, mouths, ...told } = await record(t, async (samples) => {
    const recorder = await Recorder.start();
    const player = await SpeechPlayer.create(recorder.context, { destination: recorder.destination });
    const troupe = await Troupe.load();
    const head = troupe.performer(troupe.stockCharacter("head"), { spontaneous: false });
    head.follow(player);
    const emotes = [];
    head.emote = (name) => emotes.push(name);
    recorder.watch(player, () => ({ emotes: [...emotes] }));
    const speech = samples.subarray(0.22 * 24_000);
    for (let i = 0; i < 20; i++) player.push(speech, 24_000);
    player.emote("sad", { atSeconds: 40 });
    const first = player.end();
    while (player.heardSeconds < 0.5) await recorder.wait(0.01);
    const heardSeconds = player.interrupt();
    await recorder.wait(0.2);
    player.push(speech.subarray(0, 24_000), 24_000);
    player.emote("wink", { atSeconds: 0.6 });
    const endings = [await first, await player.end()];
    return { heardSeconds, endings, endedAt: recorder.heard, ...(await recorder.finish()) };
  });
  const runs = runsIn(sound);
  assert.deepEqual(told.endings, [false, true]);
  assert.equal(runs.length, 2);
  assert.ok(told.endedAt > runs[1].end - 0.04);
  assert.ok(Math.abs(runs[0].end - runs[0].start - told.heardSeconds) < 0.04);
  assertInStep(t, { sound, mouths }, runs);
  assertShutBetween(runs, mouths);
  const due = runs[1].start + 0.6;
  for (const { seconds, emotes } of mouths) {
    if (Math.abs(seconds - due) > 0.02) assert.deepEqual(emotes, seconds < due ? [] : ["wink"]);
  }
});

test("an utterance of pure silence ends, though nobody watches its mouth", async (t) => {
  const page = await open(t, site.url);
  await page.click("button");
  const wasHeard = await page.evaluate(async () => {
    const player = await SpeechPlayer.create(new AudioContext());
    player.push(new Int16Array(4800), 24_000);
    return Promise.race([player.end(), new Promise((giveUp) => setTimeout(giveUp, 30_000))]);
  });
  assert.equal(wasHeard, true);
});

test("a MediaStream is played in step with its mouth", async (t) => {
  const recording = await record(t, async (samples) => {
    const recorder = await Recorder.start();
    const { context, destination } = recorder;
    const call = new MediaStreamAudioDestinationNode(context);
    const buffer = new AudioBuffer({ length: 36_000, sampleRate: 24_000 });
    buffer.copyToChannel(
      Float32Array.from(samples, (sample) => sample / 32768),
      0,
    );
    recorder.watch(await LipSync.create(context, call.stream, { destination }));
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(call);
    source.start();
    await recorder.wait(1.7);
    return recorder.finish();
  });
  assertInStep(t, recording, [{ start: 0, end: Number.POSITIVE_INFINITY }]);
});

const untilSpeaking = (player) => until(() => player.evaluate(({ mouth }) => mouth.viseme !== "sil"));

test("speech waits for the first click, pauses with its context, and ends when that is closed", async (t) => {
  // A script from Playwright counts as a click, so the page makes this player by itself.
  let isMade = false;
  const page = await open(t, `${site.url}?early`, (page) => page.once("console", () => (isMade = true)));
  await until(() => isMade);
  const player = await page.evaluateHandle(() => early);
  assert.deepEqual(await player.evaluate(({ context, heardSeconds }) => [context.state, heardSeconds]), [
    "suspended",
    0,
  ]);
  await page.click("button");
  await untilSpeaking(player);
  await player.evaluate(({ context }) => context.suspend());
  await page.click("button");
  assert.deepEqual(await player.evaluate(({ context, mouth }) => [context.state, mouth.viseme]), [
    "suspended",
    "sil",
  ]);
  await player.evaluate(({ context }) => context.resume());
  await untilSpeaking(player);
  const ending = player.evaluate((player) => Promise.all([player.end(), player.context.close()]));
  assert.equal((await ending)[0], false);
});
