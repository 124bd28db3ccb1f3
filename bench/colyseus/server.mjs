// The workload of bench/world.cpp on Colyseus. Its last line of output is a JSON object.
// Usage: node server.mjs ENTITIES VIEWERS WARM-UP-TICKS MEASURED-TICKS

import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { matchMaker, Room, Server } from "@colyseus/core";
import { Encoder, StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Crowd } from "./crowd.mjs";

const [entityCount, viewerCount, warmUpTicks, measuredTicks] = process.argv.slice(2).map(Number);
const tickMs = 50;

Encoder.BUFFER_SIZE = 8 << 20;
const Entity = schema({ x: t.float32(), y: t.float32(), z: t.float32() }, "Entity");
const State = schema({ entities: t.map(Entity).view() }, "State");

class World extends Room {
  state = new State();
  patchRate = null;
  autoDispose = false;
  crowd = new Crowd(entityCount);
  entities = Array.from({ length: entityCount }, () => new Entity());
  viewers = [];
  updatesSent = 0;
  /** For each entity, the number of the last look that found it. It saves making a set for each look. */
  foundBy = new Uint32Array(entityCount);
  looks = 0;

  onCreate() {
    this.placeEntities();
    for (const [index, entity] of this.entities.entries()) this.state.entities.set(String(index), entity);
  }

  onJoin(client) {
    client.view = new StateView();
    this.viewers.push({ client, rides: this.viewers.length, seen: new Set() });
  }

  tick() {
    this.crowd.step();
    this.placeEntities();
    for (const viewer of this.viewers) this.look(viewer);
    this.broadcastPatch();
  }

  placeEntities() {
    const { x, y, z } = this.crowd;
    for (let index = 0; index < entityCount; index++) {
      const entity = this.entities[index];
      entity.x = x[index];
      entity.y = y[index];
      entity.z = z[index];
    }
  }

  look({ client, rides, seen }) {
    const look = ++this.looks;
    this.crowd.forEachNear(rides, (index) => {
      this.foundBy[index] = look;
      if (seen.has(index)) return;
      seen.add(index);
      client.view.add(this.entities[index]);
    });
    for (const index of seen) {
      if (this.foundBy[index] === look) continue;
      seen.delete(index);
      client.view.remove(this.entities[index]);
    }
    this.updatesSent += seen.size;
  }
}

/** The viewers' next report. */
async function reportOf(viewers) {
  const [report] = await once(viewers, "message");
  return report;
}

/** A tick that is late delays the rest, and leaves the sockets a turn. */
async function run(world, ticks) {
  for (let tick = 0; tick < ticks; tick++) {
    const start = performance.now();
    world.tick();
    await pause(Math.max(0, tickMs - (performance.now() - start)));
  }
}

/** What each viewer has, once all that was sent has arrived. */
function census(world, viewers) {
  world.broadcast("census");
  return reportOf(viewers);
}

const transport = new WebSocketTransport({ pingInterval: 0 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("world", World);
await server.listen(0, "127.0.0.1");
const { roomId } = await matchMaker.createRoom("world", {});
const world = matchMaker.getLocalRoomById(roomId);

const address = `http://127.0.0.1:${transport.server.address().port}`;
const viewers = fork(new URL("viewers.mjs", import.meta.url), [address, roomId, viewerCount], {
  stdio: ["ignore", "ignore", "inherit", "ipc"],
});
viewers.on("exit", () => assert.fail("the viewers' process ended early"));
await reportOf(viewers);

await run(world, warmUpTicks);
const before = await census(world, viewers);
world.updatesSent = 0;
const cpuBefore = process.cpuUsage();
await run(world, measuredTicks);
const cpu = process.cpuUsage(cpuBefore);
const after = await census(world, viewers);

for (const { client, seen } of world.viewers) {
  const expected = [...seen].map((index) => [index, Math.fround(world.crowd.x[index])]);
  assert.deepEqual(
    new Map(after.views[client.sessionId]),
    new Map(expected),
    "a viewer's entities are wrong",
  );
}

console.log(
  JSON.stringify({
    cpu_ms_per_tick: (cpu.user + cpu.system) / 1000 / measuredTicks,
    bytes_per_update: (after.bytes - before.bytes) / world.updatesSent,
    peak_mib: process.resourceUsage().maxRSS / 1024,
    updates_per_tick: world.updatesSent / measuredTicks,
  }),
);
process.exit();
