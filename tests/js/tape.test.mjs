import assert from "node:assert/strict";
import { test } from "node:test";
import { Tape } from "../../build/js/worklet/tape.js";

const outputHz = 48_000;
const toneHz = 440;

/** A tone that goes on through chunks of these rates and sizes. */
function* toneIn(shapes) {
  let seconds = 0;
  for (const [rateHz, length] of shapes) {
    const samples = Float32Array.from({ length }, (_, i) =>
      Math.cos(2 * Math.PI * toneHz * (seconds + i / rateHz)),
    );
    yield { samples, rateHz };
    seconds += length / rateHz;
  }
}

function play(chunks, seconds) {
  const tape = new Tape(outputHz);
  for (const chunk of chunks) tape.add(chunk);
  tape.isRolling = true;
  const output = new Float32Array(seconds * outputHz);
  for (let at = 0; at < output.length; at += 128) tape.read(output.subarray(at, at + 128));
  return output;
}

/** Zero for a pure tone of that pitch. */
function roughness(sound) {
  const twiceCosine = 2 * Math.cos((2 * Math.PI * toneHz) / outputHz);
  return Math.max(...sound.slice(2).map((next, i) => Math.abs(next - twiceCosine * sound[i + 1] + sound[i])));
}

test("any rate keeps its pitch, level and length", () => {
  for (const rateHz of [8000, 22_050, 24_000, 44_100, 48_000, 96_000]) {
    const output = play(toneIn([[rateHz, rateHz / 2]]), 1);
    const middle = output.subarray(1000, 23_000);
    assert.ok(roughness(middle) < 2e-4, `${rateHz} Hz: ${roughness(middle)}`);
    assert.ok(Math.abs(Math.max(...middle) - 1) < 0.005);
    assert.ok(Math.max(...output.subarray(23_800, 24_000).map(Math.abs)) > 0.99);
    assert.ok(output.subarray(26_000).every((sample) => sample === 0));
  }
});

test("the sizes of chunks change nothing", () => {
  const [whole] = toneIn([[24_000, 6000]]);
  const pieces = [];
  for (let at = 0, size = 1; at < 6000; at += size, size = (size * 7) % 31)
    pieces.push({ samples: whole.samples.subarray(at, at + size), rateHz: 24_000 });
  assert.deepEqual(play(pieces, 0.5), play([whole], 0.5));
});

test("a start, a change of rate and a sudden stop make no click", () => {
  const rates = [24_000, 16_000, 44_100, 22_050, 48_000];
  const output = play(toneIn(rates.map((rateHz) => [rateHz, 1237])), 0.5);
  const steepest = Math.max(...output.slice(1).map((sample, i) => Math.abs(sample - output[i])));
  assert.ok(steepest < 1.25 * ((2 * Math.PI * toneHz) / outputHz), `a step of ${steepest}`);
});
