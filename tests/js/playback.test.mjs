import assert from "node:assert/strict";
import { test } from "node:test";
import { Playback } from "../../build/js/speech/playback.js";

const never = Number.POSITIVE_INFINITY;
const begun = (startSeconds, fromPosition) => ({
  startSeconds,
  endSeconds: never,
  fromPosition,
  toPosition: never,
});

test("the position stands still in a gap", () => {
  const playback = new Playback();
  playback.pushed = 3;
  playback.note(begun(10, 0));
  playback.note({ ...begun(10, 0), endSeconds: 11, toPosition: 1 });
  playback.note(begun(12, 1));
  assert.deepEqual(
    [9, 10.5, 11.5, 12.5, 20].map((seconds) => playback.positionAt(seconds)),
    [0, 0.5, 1, 1.5, 3],
  );
  assert.deepEqual(
    [9, 10.5, 11.25].map((seconds) => playback.silenceAt(seconds)),
    [1, 0, 0.25],
  );
});

test("after a cut, new speech is not heard before its own run, whatever old reports come late", () => {
  const playback = new Playback();
  playback.pushed = 3;
  playback.note(begun(10, 0));
  playback.cutOff(11);
  playback.pushed = 5;
  playback.note(begun(11.05, 2));
  assert.deepEqual(
    [10.9, 11.5].map((seconds) => playback.positionAt(seconds)),
    [3, 3],
  );
  playback.note(begun(12, 3));
  assert.equal(playback.positionAt(12.5), 3.5);
});
