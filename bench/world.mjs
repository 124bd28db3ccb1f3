// Runs bench/world.cpp beside Colyseus, then fed over a socket, then with storage, then at ten times the size.
// Usage: node world.mjs PROGRAM, under Node 22 or newer, with the packages of colyseus/ installed

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const [entities, viewers] = [10_000, 200];
/** As in world.cpp. */
const [warmUpTicks, measuredTicks] = [60, 200];
const scale = 10;

const round = (value) => Number(value.toPrecision(3));

/** The figures on a program's last line. */
function measure(title, program, ...words) {
  console.error(`${title}...`);
  const output = execFileSync(program, words.map(String), {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  return JSON.parse(output.trimEnd().split("\n").at(-1));
}

function measureTroupe(title, times, ...flags) {
  return measure(
    title,
    process.argv[2],
    "--entities",
    entities * times,
    "--viewers",
    viewers * times,
    ...flags,
  );
}

const peer = fileURLToPath(new URL("colyseus/server.mjs", import.meta.url));
const colyseus = measure("Colyseus", process.execPath, peer, entities, viewers, warmUpTicks, measuredTicks);
const troupe = measureTroupe("Troupe", 1);
const socket = measureTroupe("Troupe, fed over a socket", 1, "--socket");
const persistent = measureTroupe("Troupe, storing every entity", 1, "--persistent");
const scaled = measureTroupe(`Troupe, at ${scale} times the size`, scale);

// The two scatter their entities differently, so their viewers see nearly the same number and not exactly.
if (Math.abs(troupe.updates_per_tick / colyseus.updates_per_tick - 1) > 0.05)
  throw new Error(
    `the loads differ: ${troupe.updates_per_tick} and ${colyseus.updates_per_tick} updates a tick`,
  );

const figures = {
  ratio: colyseus.cpu_ms_per_tick / troupe.cpu_ms_per_tick,
  socket_ratio: colyseus.cpu_ms_per_tick / socket.cpu_ms_per_tick,
  scale_cost: scaled.cpu_ms_per_tick / troupe.cpu_ms_per_tick,
  ...troupe,
  socket,
  persistent,
  scaled,
  colyseus,
};
console.log(JSON.stringify(figures, (_, value) => (typeof value === "number" ? round(value) : value)));
