import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { until } from "../../browser/until.mjs";
import { Cluster } from "./cluster.mjs";
import { hostTest } from "./host.mjs";
import { dataOf, eye, heard, lamp, position, thing, yard } from "./yard.mjs";

const clusterTest = (name, body) => hostTest(name, yard(), body, { Kind: Cluster });

for (const [command, code] of [
  ["kill", "connectionLost"],
  ["pause", "connectionLost"],
  ["stop", "shutdown"],
])
  clusterTest(`after a ${command} of its node, a client carries on at another`, async (cluster) => {
    const keeper = await cluster.join("keeper", "kim");
    const coords = await cluster.groundOf(cluster.url);
    const id = await keeper.create(thing("keeper", { [position]: { coords }, [lamp]: { label: "porch" } }));
    const bytes = randomBytes(1000);
    const hash = await keeper.upload(bytes);
    assert.equal(keeper.address, cluster.url);

    await cluster.order(command, cluster.url);
    // A paused node takes the request, and never answers it.
    const early = command === "pause" && keeper.download(hash);
    await heard(keeper, { kind: "disconnect", code, willRetry: true });
    await until(() => keeper.view.get(id)?.authority.has(lamp));
    assert.ok(cluster.urls.slice(1).includes(keeper.address));
    assert.equal(dataOf(keeper, id, lamp).label, "porch");
    await keeper.update(id, lamp, { glow: 0.5 });
    await until(() => dataOf(keeper, id, lamp).glow === 0.5);
    assert.ok(bytes.equals(await (early || keeper.download(hash))));
  });

clusterTest(
  "a viewer hears of a gap in what a lost node held, which stays in view, persistent or not",
  async (cluster) => {
    const [keeper, walker] = [await cluster.join("keeper"), await cluster.join("walker")];
    // The walker sees through an entity at the origin, which must not be lost too.
    const { node, shards } = await cluster.surveyFrom(cluster.urls[1]);
    const lost = cluster.urls[shards[0].node === node ? 2 : 1];
    const placed = { [position]: { coords: await cluster.groundOf(lost) }, [lamp]: { label: "porch" } };
    const { "improbable.Persistence": _, ...unstored } = thing("keeper", placed);
    const [kept, fleeting] = [await keeper.create(thing("keeper", placed)), await keeper.create(unstored)];
    await keeper.create(eye("walker", 10_000));
    await until(() => walker.view.has(kept) && walker.view.has(fleeting));
    await until(async () => (await cluster.surveyFrom(lost)).arrivals >= 2);

    await cluster.order("kill", lost);
    for (const entity of [kept, fleeting]) {
      await heard(walker, { kind: "gap", entity });
      assert.equal(dataOf(walker, entity, lamp).label, "porch");
    }
    assert.ok(!walker.ops.some(({ kind }) => kind === "disconnect" || kind === "removeEntity"));
  },
);
