import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Troupe, TroupeError, visemes } from "../../build/js/index.js";
import { spoken, total } from "./voice.mjs";

const troupe = await Troupe.load();
const voice = spoken("Mama, papa, may we bake a big apple pie?", 24_000);

const ramp = JSON.stringify({
  troupe: 1,
  timelines: [
    {
      name: "rise",
      tracks: [
        {
          name: "lamp",
          type: "curve",
          channel: "lamp",
          items: [
            { time_ms: 0, value: 0 },
            { time_ms: 1000, value: 1 },
          ],
        },
      ],
    },
  ],
});

const channelOf = (performer, name) => performer.channels[performer.channelNames.indexOf(name)];

test("a clip plays, seeks, and reports its end", () => {
  const clip = troupe.readScore(ramp).bake();
  assert.equal(clip.durationSeconds, 1);
  const performer = troupe.performer(clip);
  performer.play(clip);
  performer.advance(0.25);
  assert.equal(channelOf(performer, "lamp"), 0.25);
  performer.seek(0.5);
  performer.setRate(2);
  performer.advance(0.375);
  assert.equal(channelOf(performer, "lamp"), 0.75);
  performer.advance(1);
  assert.deepEqual(
    performer.events.map(({ kind, timeSeconds }) => [kind, timeSeconds]),
    [["end", 0.5]],
  );
});

test("a score goes to the robot's format and back, from any view of its bytes", () => {
  const score = troupe.readScore(readFileSync("examples/hello.troupe"));
  const { bytes } = score.write("vector-bin");
  const padded = new Uint8Array([1, 2, 3, ...bytes]);
  for (const file of [bytes.buffer, padded.subarray(3), new DataView(padded.buffer, 3)])
    assert.deepEqual(troupe.readScore(file).timelines, score.timelines);
});

test("bad input is refused with its cause, and nothing is harmed", () => {
  const score = troupe.readScore(ramp);
  const head = troupe.performer(troupe.stockCharacter("head"));
  head.advance(1);
  const refusals = [
    [() => troupe.readScore('{"troupe": 1,\n"timelines": [}'), TroupeError, /line 2/],
    [() => troupe.readScore({}), TypeError, /content/],
    [() => score.bake({ timeline: "fall" }), TroupeError, /fall/],
    [() => score.write("mp9"), TroupeError, /mp9/],
    [() => troupe.rig("nonsense"), TroupeError, /error/],
    [() => head.emote("smirkle"), TroupeError, /smirkle/],
    [() => head.play(score), TypeError, /bake/],
    [() => head.play(score.bake(), { layer: 8 }), RangeError, /layer/],
    [() => head.advance(0.5), RangeError, /at least 1/],
    [() => head.advance(Number.NaN), RangeError, /NaN/],
    [() => troupe.lipSync([0, 0], 16_000), TypeError, /Float32Array/],
    [() => troupe.liveLipSync(24), RangeError, /Hz/],
  ];
  for (const [action, kind, cause] of refusals)
    assert.throws(action, (error) => error instanceof kind && cause.test(error.message), String(action));
  head.emote("smile");
  head.advance(1.5);
  assert.ok(channelOf(head, "shape.mouthSmileLeft") > 0.2);
});

test("what is disposed of says so, and what was made from it lives on", () => {
  const score = troupe.readScore(ramp);
  const clip = score.bake();
  const performer = troupe.performer(clip);
  performer.play(clip);
  const lipSync = troupe.liveLipSync(16_000);
  for (const handle of [score, clip, clip, lipSync]) handle.dispose();
  assert.throws(() => score.bake(), /score has been disposed of/);
  assert.throws(() => performer.play(clip), /clip has been disposed of/);
  assert.throws(() => lipSync.push(voice), /disposed of/);
  performer.advance(0.5);
  assert.equal(channelOf(performer, "lamp"), 0.5);
});

test("channels stay right when the memory grows", () => {
  const clip = troupe.readScore(ramp).bake();
  const performer = troupe.performer(clip);
  performer.play(clip);
  performer.advance(0.5);
  const before = performer.channels;
  performer.release(" ".repeat(before.buffer.byteLength));
  assert.equal(before.length, 0);
  assert.equal(channelOf(performer, "lamp"), 0.5);
});

test("live lip sync shuts the lips and comes to rest, however the samples are divided", () => {
  const lipSync = troupe.liveLipSync(24_000);
  const whole = [...lipSync.push(voice), ...lipSync.end()];
  const pieces = [];
  for (let at = 0; at < voice.length; at += 777) pieces.push(...lipSync.push(voice.subarray(at, at + 777)));
  assert.deepEqual([...pieces, ...lipSync.end()], whole);
  const shut = whole.find(({ weights }) => weights[visemes.indexOf("PP")] === 1);
  assert.deepEqual([shut.viseme, shut.speaking, total(shut.weights)], ["PP", true, 1]);
  assert.ok(whole.at(-1).timeSeconds > voice.length / 24_000 - 0.02);
  assert.equal(total(whole.at(-1).weights), 0);
});

test("a performer speaks a recording's frames, on the channels of the core's visemes", () => {
  const mouths = troupe.lipSync(voice, 24_000);
  const widest = mouths.reduce((a, b) =>
    b.weights[visemes.indexOf("aa")] > a.weights[visemes.indexOf("aa")] ? b : a,
  );
  const head = troupe.performer(troupe.stockCharacter("head"), { spontaneous: false });
  head.advance(2);
  head.speak(mouths);
  head.advance(2 + widest.timeSeconds);
  assert.ok(channelOf(head, "shape.viseme_aa") > 0.3);
  head.speak([]);
  head.advance(2.3 + widest.timeSeconds);
  assert.equal(channelOf(head, "shape.viseme_aa"), 0);
  assert.deepEqual(
    head.channelNames.filter((name) => name.startsWith("viseme.")),
    visemes.map((name) => `viseme.${name}`),
  );
});
