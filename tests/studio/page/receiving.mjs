import { createSocket } from "node:dgram";
import { once } from "node:events";

/** The address and the arguments of each message in an OSC bundle. */
function* messagesIn(bundle) {
  let at = 16;
  const text = () => {
    const start = at;
    const end = bundle.indexOf(0, start);
    at = (end + 4) & ~3;
    return bundle.toString("utf8", start, end);
  };
  const word = (read) => {
    at += 4;
    return read.call(bundle, at - 4);
  };
  const readers = { s: text, f: () => word(bundle.readFloatBE), i: () => word(bundle.readInt32BE) };
  while (at < bundle.length) {
    readers.i();
    const address = text();
    yield [address, ...[...text().slice(1)].map((type) => readers[type]())];
  }
}

/** Stands in for a VTuber program on loopback. Each of its `frames` has `arrivalMs`, `timeS` and `blends`. */
export async function receiveVmc() {
  const socket = createSocket({ type: "udp4", recvBufferSize: 1 << 22 })
    .bind(0, "127.0.0.1")
    .unref();
  await once(socket, "listening");
  const frames = [];
  let coming = { blends: {} };
  socket.on("message", (bundle) => {
    for (const [address, first, second] of messagesIn(bundle)) {
      if (address === "/VMC/Ext/T") coming.timeS = first;
      if (address === "/VMC/Ext/Blend/Val") coming.blends[first] = second;
      if (address !== "/VMC/Ext/Blend/Apply") continue;
      frames.push({ ...coming, arrivalMs: Date.now() });
      coming = { blends: {} };
    }
  });
  return { name: `vmc:127.0.0.1:${socket.address().port}`, frames };
}
