// What a real world cannot be made to do on demand, from a stand-in whose frames are written byte by byte.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { WebSocketServer } from "ws";
import { Clock } from "../../../build/js/world/clock.js";
import { WorldClient } from "../../../build/js/world/index.js";
import { until } from "../../browser/until.mjs";

const bundle = [...Buffer.from('{"schemaFiles":[]}')];
const welcome = [16, bundle.length, ...bundle, 1, 1, 1, 0x61, 9, 0, ...Array(8).fill(0), 50, 100];
const [open, close] = [
  [4, 1],
  [4, 0],
];
const add = (id) => [5, id];

/** `body` gets a connected client, the lists of ops that it hears from then on, and what sends it a frame. */
function streamTest(name, body) {
  test(name, async () => {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    await once(server, "listening");
    const client = new WorldClient(`ws://127.0.0.1:${server.address().port}`, { token: "" });
    try {
      const connecting = client.connect();
      const [socket] = await once(server, "connection");
      await once(socket, "message");
      /** It has been read by the time that the socket's own ping is answered. */
      const send = (...messages) => {
        socket.send(Uint8Array.from(messages.flat()));
        socket.ping();
        return Promise.race([once(socket, "pong"), once(socket, "close")]);
      };
      await Promise.all([send(welcome), connecting]);
      const lists = [];
      client.onOps((ops) => lists.push(ops.map((op) => `${op.kind} ${op.entity ?? op.code}`)));
      await body(client, lists, send);
    } finally {
      client.close();
      server.close();
    }
  });
}

streamTest("a critical section that spans frames is shown and told whole", async (client, lists, send) => {
  await send(open, add(1));
  await send(add(2));
  assert.deepEqual([lists, client.view.size], [[], 0]);
  await send(add(3), close);
  await until(() => lists.length > 0);
  assert.deepEqual(lists, [["addEntity 1", "addEntity 2", "addEntity 3"]]);
});

streamTest("a section that a disconnect cuts off is never told", async (_, lists, send) => {
  await send(open, add(1), close);
  await send(open, add(2), [2, 6, 0]);
  await until(() => lists.length > 1);
  assert.deepEqual(lists, [["addEntity 1"], ["removeEntity 1", "disconnect kicked"]]);
});

streamTest(
  "a listener that closes the client leaves the order whole for the next",
  async (client, _, send) => {
    const kinds = [];
    client.onOps(() => client.close());
    client.onOps((ops) => kinds.push(...ops.map((op) => op.kind)));
    await send(open, add(1), close);
    assert.deepEqual(kinds, ["addEntity", "removeEntity", "disconnect"]);
  },
);

streamTest("a gap is told in its place", async (_, lists, send) => {
  await send(open, add(1), add(2), [14, 1], [14, 2], [6, 2], close);
  assert.deepEqual(lists, [["addEntity 1", "addEntity 2", "gap 1", "gap 2", "removeEntity 2"]]);
});

test("a first connection that is turned away goes on to the nodes that were named, past a mute one", async () => {
  const servers = Array.from({ length: 3 }, () => new WebSocketServer({ host: "127.0.0.1", port: 0 }));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const urls = servers.map((server) => `http://127.0.0.1:${server.address().port}/`);
  const naming = (url) => [19, 1, url.length, ...Buffer.from(url)];
  const answers = [[...naming(urls[1]), 2, 2, 0], naming(urls[2]), welcome];
  for (const [index, server] of servers.entries())
    server.on("connection", (socket) =>
      socket.once("message", () => socket.send(Uint8Array.from(answers[index]))),
    );
  const client = new WorldClient(urls[0], { token: "" });
  const kinds = [];
  client.onOps((ops) => kinds.push(...ops.map((op) => op.kind)));
  try {
    await client.connect();
    assert.deepEqual([client.address, kinds], [urls[2], ["connect"]]);
  } finally {
    client.close();
    for (const server of servers) server.close();
  }
});

const nonsense = {
  "an unknown kind": [99],
  "a message that is cut short": [13, 5, 0x61],
  "an endless number": [5, ...Array(11).fill(0xff)],
  "a step of what is not in view": [18, 4, 7, 2, 2, 2],
};
for (const [what, frame] of Object.entries(nonsense))
  streamTest(`${what} ends the connection`, async (client, lists, send) => {
    await send(frame);
    assert.deepEqual([lists, client.welcome], [[["disconnect badMessage"]], undefined]);
  });

test("the clock trusts the shortest round trip", () => {
  const clock = new Clock();
  clock.take(0, 5_090_000, 100_000);
  clock.take(200_000, 5_201_000, 202_000);
  clock.take(300_000, 5_301_000, 400_000);
  assert.equal(clock.now(500_000), 5_500_000);
});

test("the clock waits for a small correction, and does not run backwards", () => {
  const clock = new Clock();
  clock.take(0, 5_090_000, 100_000);
  assert.equal(clock.now(200_000), 5_240_000);
  clock.take(200_000, 5_201_000, 202_000);
  assert.deepEqual([clock.now(202_000), clock.now(250_000)], [5_240_000, 5_250_000]);
});

test("the clock follows a jump either way, as after a sleep", () => {
  const clock = new Clock();
  clock.take(0, 5_000_500, 1000);
  clock.take(100_000, 65_110_000, 120_000);
  assert.equal(clock.now(200_000), 65_200_000);
  clock.take(300_000, 5_320_000, 340_000);
  assert.equal(clock.now(400_000), 5_400_000);
});
