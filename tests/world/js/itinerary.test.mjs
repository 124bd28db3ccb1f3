import assert from "node:assert/strict";
import { test } from "node:test";
import { Itinerary } from "../../../build/js/world/itinerary.js";

const [a, b, c, d] = ["a", "b", "c", "d"].map((name) => `http://${name}.test/`);

function welcomedAt(given, others) {
  const itinerary = new Itinerary(given);
  itinerary.learn(others);
  itinerary.welcome();
  return itinerary;
}

function next(itinerary, count) {
  return Array.from({ length: count }, () => {
    itinerary.moveOn();
    return itinerary.current;
  });
}

test("each round tries the other nodes in any order, and then the lost one", () => {
  const itinerary = welcomedAt(a, [b, c]);
  const orders = new Set();
  for (let round = 0; round < 100; round++) {
    orders.add(next(itinerary, 3).join());
    assert.equal(itinerary.failedRounds, round);
  }
  assert.deepEqual(orders, new Set([`${b},${c},${a}`, `${c},${b},${a}`]));
  itinerary.welcome();
  assert.equal(itinerary.failedRounds, 0);
});

test("a list replaces the last, and the address that was given is never forgotten", () => {
  const itinerary = welcomedAt(a, [b]);
  assert.deepEqual(next(itinerary, 1), [b]);
  itinerary.learn([a, c]);
  itinerary.welcome();
  itinerary.learn([d]);
  assert.deepEqual(next(itinerary, 4), [d, a, b, d]);
});

test("a node that turns the client away adds to what it knows, and takes nothing from it", () => {
  const itinerary = new Itinerary(a);
  assert.equal(itinerary.hasOthers, false);
  itinerary.learn([b]);
  assert.deepEqual([itinerary.hasOthers, next(itinerary, 1), itinerary.failedRounds], [true, [b], 0]);
  itinerary.learn([]);
  assert.deepEqual([next(itinerary, 2), itinerary.failedRounds], [[b, a], 1]);
});

test("what is no address is passed over, and TLS is never left", () => {
  const [first, second] = ["https://a.test/", "https://b.test/farm/"];
  const itinerary = welcomedAt(first, [
    c,
    "ws://d.test",
    "ftp://e.test",
    "",
    "https://",
    "wss://b.test/farm/world",
  ]);
  assert.deepEqual(next(itinerary, 3), [second, first, second]);
  assert.equal(welcomedAt(first, [c]).hasOthers, false);
});
