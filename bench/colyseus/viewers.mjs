// Real Colyseus clients, in a process of their own. They tell server.mjs when all have joined, and answer each census.
// Usage: node viewers.mjs ADDRESS ROOM COUNT

import { Client } from "@colyseus/sdk";

const [address, roomId, count] = process.argv.slice(2);
process.on("disconnect", () => process.exit());

/** Of messages, without WebSocket's framing. */
let bytes = 0;
let views = {};

function report(room) {
  views[room.sessionId] = [...(room.state.entities ?? [])].map(([key, { x }]) => [Number(key), x]);
  if (Object.keys(views).length < Number(count)) return;
  process.send({ bytes, views });
  views = {};
}

const client = new Client(address);
for (let joined = 0; joined < Number(count); joined++) {
  const room = await client.joinById(roomId);
  room.connection.transport.ws.addEventListener("message", ({ data }) => {
    bytes += data.byteLength;
  });
  room.onMessage("census", () => report(room));
  await new Promise((resolve) => room.onStateChange.once(resolve));
}
process.send("joined");
