import { untilIn } from "../../browser/until.mjs";
import { dropFiles } from "./harness.mjs";
import { fillIn } from "./typing.mjs";

/** A 16-bit mono WAV file. `sampleAt` takes seconds. */
export function wavOf(seconds, sampleAt, rateHz = 8000) {
  const frames = Math.round(seconds * rateHz);
  const file = Buffer.alloc(44 + 2 * frames);
  file.write("RIFF....WAVEfmt ....................data");
  for (const [at, value] of [
    [4, 36 + 2 * frames],
    [16, 16],
    [24, rateHz],
    [28, 2 * rateHz],
    [40, 2 * frames],
  ])
    file.writeUInt32LE(value, at);
  for (const [at, value] of [
    [20, 1],
    [22, 1],
    [32, 2],
    [34, 16],
  ])
    file.writeUInt16LE(value, at);
  for (let i = 0; i < frames; i++) file.writeInt16LE(Math.round(32767 * sampleAt(i / rateHz)), 44 + 2 * i);
  return file;
}

/** A level of 0.1 in its first second, 0.2 in the next and so on, so that what is heard tells the place. */
export const staircase = (seconds) => wavOf(seconds, (time) => (1 + Math.floor(time)) / 10);

/** Each note is a channel, a pitch, and a start and a length in half seconds. */
export function midiOf(notes) {
  const events = notes
    .flatMap(([channel, pitch, start, length]) => [
      [start, 0x90 + channel, pitch, 100],
      [start + length, 0x80 + channel, pitch, 0],
    ])
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const track = events.flatMap(([tick, ...rest], index) => [tick - (events[index - 1]?.[0] ?? 0), ...rest]);
  track.push(0, 0xff, 0x2f, 0);
  const head = [...Buffer.from("MThd"), 0, 0, 0, 6, 0, 0, 0, 1, 0, 1];
  return Buffer.from([
    ...head,
    ...Buffer.from("MTrk"),
    0,
    0,
    track.length >> 8,
    track.length & 255,
    ...track,
  ]);
}

/** Puts a file in the folder, and makes nothing of it. */
export async function keepFile(page, name, bytes) {
  await dropFiles(page, [name, bytes]);
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
}

/** From now on, `window.heard` has the time, lowest and highest of each block that the page plays. */
export function listen(page) {
  return page.evaluate(() => {
    const { context, master } = window.troupe.sounds.output;
    const blockFrames = 128;
    const recent = new Float32Array(32_768);
    const ear = new AnalyserNode(context, { fftSize: recent.length });
    master.connect(ear);
    window.heard = [];
    const frameNow = () => Math.round(context.currentTime * context.sampleRate);
    let next = 0;
    setInterval(() => {
      const now = frameNow();
      ear.getFloatTimeDomainData(recent);
      if (frameNow() !== now) return;
      for (next = Math.max(next, now - recent.length); next < now; next += blockFrames) {
        const block = recent.subarray(recent.length - (now - next)).subarray(0, blockFrames);
        window.heard.push([next / context.sampleRate, Math.min(...block), Math.max(...block)]);
      }
    }, 30);
  });
}

/** The blocks up to the present that have not been taken yet. */
export async function takeHeard(page) {
  const now = await page.evaluate(() => window.troupe.sounds.output.context.currentTime);
  await untilIn(page, (now) => window.heard.at(-1)?.[0] > now + 0.3, now);
  return page.evaluate(() => window.heard.splice(0));
}

/** The steps of a staircase that were heard, in order. */
export function stepsIn(blocks) {
  const steps = blocks
    .filter(([, low, high]) => high - low < 0.0005 && low > 0.05)
    .map(([, low]) => Math.round(low * 10));
  return steps.filter((step, index) => step !== steps[index - 1]);
}

export const loudestIn = (blocks) => Math.max(0, ...blocks.map(([, low, high]) => Math.max(-low, high)));

export const playButton = (page) => page.getByRole("toolbar").getByLabel("Play", { exact: true });
export const untilStopped = (page) => playButton(page).waitFor();

/** Presses Space, and gives each cursor that the page showed until it stopped by itself. */
export async function playThrough(page) {
  await page.evaluate(() => {
    const { cursor, playing } = window.troupe.transport;
    window.stopTrail?.();
    window.trail = [];
    window.stopTrail = cursor.subscribe(() => playing.get() && window.trail.push(cursor.get()));
  });
  await page.keyboard.press("Space");
  await untilIn(page, () => window.trail.length > 0 && !window.troupe.transport.playing.get());
  return page.evaluate(() => window.trail);
}

export async function setOffset(page, ms) {
  await fillIn(page.getByRole("textbox", { name: "Start offset" }), String(ms));
}

export async function chooseDevice(page, name) {
  await page.getByRole("button", { name: /^Device:/ }).click();
  await page.getByRole("menuitemcheckbox", { name }).click();
}
