import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { until, untilIn } from "../../browser/until.mjs";
import { root } from "../js/host.mjs";
import { dataOf, eye, lamp, thing, yard } from "../js/yard.mjs";
import { pageTest } from "./harness.mjs";

/** Connects `window.world`, from the package as it is built. */
async function connectIn(page, token) {
  await page.route("**/package/*", (route) =>
    route.fulfill({ path: join(root, "build/js/world", route.request().url().split("/").at(-1)) }),
  );
  await page.evaluate(async (token) => {
    const { WorldClient } = await import("/package/index.js");
    window.world = new WorldClient(location.origin, { token });
    window.world.onCommand("yard.Lamp", "repeat", ({ times }) => ({ times: 2 * times }));
    await window.world.connect();
  }, token);
}

pageTest(
  "a browser works with a Node worker, and both return after the server is killed",
  yard(),
  async (host, open) => {
    const page = await open(host.inspectorUrl.split("#")[0]);
    await connectIn(page, host.token("keeper"));
    const walker = await host.join("walker");
    const id = await page.evaluate(
      async ([lamp, eye]) => (await Promise.all([lamp, eye].map((each) => window.world.create(each))))[0],
      [thing("keeper", { [lamp]: { counts: [-(2n ** 63n)] } }), eye("walker")],
    );
    assert.deepEqual((await until(() => dataOf(walker, id, lamp))).counts, [-(2n ** 63n)]);

    const hash = await page.evaluate(() => window.world.upload(new TextEncoder().encode("a score")));
    assert.equal(hash, createHash("sha256").update("a score").digest("hex"));

    await host.kill();
    await untilIn(page, () => window.world.view.size === 0);
    await host.start();
    await untilIn(page, (id) => window.world.view.get(id)?.authority.has("yard.Lamp"), id);
    await until(() => walker.view.has(id));
    assert.deepEqual(await walker.command(id, lamp, "repeat", { times: 4 }, { timeoutMs: 60_000 }), {
      times: 8,
    });
    const text = await page.evaluate(
      async (hash) => new TextDecoder().decode(await window.world.download(hash)),
      hash,
    );
    assert.equal(text, "a score");
  },
  { expected: /WebSocket connection to .* failed/ },
);
