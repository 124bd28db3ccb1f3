import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { until } from "../../browser/until.mjs";
import { hostTest } from "./host.mjs";
import { dataOf, heard, lamp, thing, yard } from "./yard.mjs";

hostTest(
  "a client is welcomed at any spelling of the address, and knows the world's time",
  yard(),
  async (host) => {
    const token = ` ${host.token("walker", "--id", "ann", "--attribute", "red")}\r\n`;
    const { origin, host: place } = new URL(host.url);
    for (const address of [origin, `ws://${place}/world`, new URL("/?x=1#y", origin)]) {
      const client = host.client({ token }, address);
      const before = Date.now();
      await client.connect();
      const { worker, attributes, precisionM, tickMs } = client.welcome;
      assert.deepEqual(
        [worker, [...attributes].sort(), precisionM, tickMs],
        ["ann", ["red", "walker", "workerId:ann"], 0.01, 50],
      );
      const doubtMs = Date.now() - before + 50;
      assert.ok(Math.abs(client.now() / 1000 - before) < 2 * doubtMs);
      client.close();
      assert.equal(client.welcome, undefined);
    }
    assert.throws(() => host.client({ token }, place), /address must be an http, https, ws or wss URL/);
  },
);

hostTest("the first connection fails with its reason, and may be tried again", yard(), async (host) => {
  await assert.rejects(host.client({ token: `${host.token("walker")}x` }).connect(), { code: "refused" });
  await assert.rejects(host.client({}).connect(), /the token must be text/);
  const client = host.client({ token: host.token("keeper") });
  await assert.rejects(client.reserve(), { code: "connectionLost" });
  await host.kill();
  await assert.rejects(client.connect(), { code: "connectionLost", message: /could not reach ws:/ });
  await host.start();
  await client.connect();
  assert.ok((await client.reserve()) > 0n);
});

for (const [signal, code] of [
  ["SIGKILL", "connectionLost"],
  ["SIGTERM", "shutdown"],
])
  hostTest(
    `after ${signal} a client empties its view, and returns with a fresh token`,
    yard(),
    async (host) => {
      let tokens = 0;
      const keeper = host.client({ token: async () => host.token("keeper", "--id", `keeper-${++tokens}`) });
      keeper.onCommand(lamp, "ignore", () => new Promise(() => {}));
      keeper.onCommand(lamp, "repeat", (request) => request);
      await keeper.connect();
      const id = await keeper.create(thing("keeper", { [lamp]: { label: "porch" } }));
      const unanswered = assert.rejects(keeper.command(id, lamp, "ignore", {}, { timeoutMs: 60_000 }), {
        code: "connectionLost",
      });
      await keeper.reserve();

      await host.kill(signal);
      const parting = await heard(keeper, { kind: "disconnect" });
      assert.deepEqual([parting.code, parting.willRetry, keeper.view.size], [code, true, 0]);
      assert.deepEqual(keeper.ops[keeper.ops.indexOf(parting) - 1], { kind: "removeEntity", entity: id });
      await unanswered;
      await until(() => tokens >= 2);

      await host.start();
      await until(() => keeper.view.get(id)?.authority.has(lamp));
      assert.equal(dataOf(keeper, id, lamp).label, "porch");
      assert.equal(keeper.welcome.worker, `keeper-${tokens}`);
      assert.deepEqual(await keeper.command(id, lamp, "repeat", { times: 3 }), { times: 3 });
    },
  );

hostTest("a client that is kicked, replaced or closed does not return", yard(), async (host) => {
  const [kicked, replaced, closed] = await Promise.all(["a", "b", "c"].map((id) => host.join("walker", id)));
  await host.operate("kick", { worker: "a" });
  await host.join("walker", "b");
  closed.close();
  for (const [client, code] of [
    [kicked, "kicked"],
    [replaced, "replaced"],
    [closed, "closed"],
  ])
    await heard(client, { kind: "disconnect", code, willRetry: false });
  await until(async () => (await host.operate("overview")).workers.length === 1);
});

hostTest("closing ends an attempt that is under way", yard(), async (host) => {
  const client = host.client({ token: host.token("walker") });
  const connecting = client.connect();
  client.close();
  await assert.rejects(connecting, { code: "closed" });
  await client.connect();
  assert.equal((await host.operate("overview")).workers.length, 1);
});

hostTest("assets go up and come down by their hash", yard(), async (host) => {
  const keeper = host.client({ token: host.token("keeper") });
  const walker = host.client({ token: host.token("walker") });
  const bytes = randomBytes(3 << 20).subarray(5);
  const hash = await keeper.upload(bytes);
  assert.equal(hash, createHash("sha256").update(bytes).digest("hex"));
  assert.ok(bytes.equals(await walker.download(hash.toUpperCase())));
  await assert.rejects(walker.upload(bytes.subarray(0, 9)), { code: "permissionDenied", message: /upload/ });
  await assert.rejects(walker.download("0".repeat(64)), { code: "notFound" });
  await assert.rejects(walker.download("../health"), /must be 64 hex digits/);
});
