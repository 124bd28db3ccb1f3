import assert from "node:assert/strict";
import { until, untilIn } from "../../browser/until.mjs";
import { Cluster } from "../js/cluster.mjs";
import { joinAsGuest, named } from "../js/guest.mjs";
import { heard, yard } from "../js/yard.mjs";
import { pageTest } from "./harness.mjs";
import { blank, button, region, shows } from "./inspecting.mjs";
import { enterAs, example, person, standAt, untilShown, worldWith } from "./staging.mjs";

/** The colours in the middles of the 256 squares that a map of no entities shows, by shard. */
function tints(page) {
  return page.locator("canvas").evaluate((canvas) => {
    const squarePx = (0.85 * Math.min(canvas.width, canvas.height)) / 16;
    const px = (index, size) => size / 2 + (((index + 8) % 16) - 7.5) * squarePx;
    const context = canvas.getContext("2d");
    return Array.from({ length: 256 }, (_, shard) => {
      const [left, top] = [px(shard % 16, canvas.width), px(Math.floor(shard / 16), canvas.height)];
      return context.getImageData(left, top, 1, 1).data.join();
    });
  });
}

pageTest(
  "the inspector shows the shards by owner, and the nodes, and leads to theirs",
  yard(),
  async (cluster, open) => {
    const [first, second, third] = cluster.urls;
    const page = await open(cluster.inspectorUrl);
    const untilTinted = (nodeCount) =>
      until(async () => {
        const [{ shards }, colours] = [await cluster.surveyFrom(first), await tints(page)];
        const pairs = shards.map(({ node }, index) => `${node} ${colours[index]}`);
        const kinds = [pairs, colours, shards.map(({ node }) => node)].map((list) => new Set(list).size);
        return shards.every(({ node }) => node) && kinds.every((size) => size === nodeCount);
      }, `${nodeCount} nodes each have a tint`);
    await untilTinted(3);
    const nodes = region(page, "Nodes");
    await shows(nodes, /^Nodes 3 Workers 0 Ghosts 0 .*( Node \d+ Serving [1-9]\d* .*){3}$/);
    await shows(page.getByRole("banner"), /Crossings \d+ Repairs \d+ Gaps \d+/);

    const opening = page.context().waitForEvent("page");
    await nodes.getByRole("link", { name: new URL(second).host }).click();
    const other = await opening;
    await shows(
      other.getByRole("banner"),
      new RegExp(`Node ${(await cluster.surveyFrom(second)).node} Live`),
    );
    await other.close();

    await cluster.order("kill", third);
    await untilTinted(2);
    await button(page, "Show the shards").click();
    await until(async () => (await tints(page)).includes(blank));
    await cluster.join("walker", "ann");
    await page.getByRole("tab", { name: "Workers" }).click();
    await button(region(page, "Workers"), "ann").waitFor();
  },
  { Kind: Cluster },
);

pageTest("a node's address is a link only if it is on the web", yard(), async (host, open) => {
  const urls = ["", "javascript:void 0", "<img src=x>", "https://b.test/farm"];
  const counts = { shards: 0, entities: 0, workers: 0, lag_ms: 0 };
  const nodes = ["", ...urls].map((url, index) => ({ id: `${index + 1}`, url, state: "silent", ...counts }));
  const totals = { lease_ms: 0, ghosts: 0, departures: 2, arrivals: 3, repairs: 7, gaps: 11 };
  const cluster = {
    node: "1",
    shard_m: 128,
    ...totals,
    nodes,
    shards: Array(256).fill({ node: "", load: 0 }),
  };
  const json = { ...(await host.operate("overview")), cluster };
  const page = await open(host.inspectorUrl);
  await page.route("**/operator/overview", (route) => route.fulfill({ json }));
  await shows(
    region(page, "Nodes"),
    /no node: 256 .* This one .* No address .* javascript:void 0 .* <img src=x> .* b.test$/,
  );
  await shows(page.getByRole("banner"), /Crossings 5 Repairs 7 Gaps 11/);
  assert.equal(
    await page.getByRole("link").getAttribute("href"),
    `https://b.test/farm/inspector.html#token=${host.operatorToken}`,
  );
});

const stage = worldWith({
  performers: [{ name: "Pip", score: example("greeting.troupe"), character: person, position: [2, 0, 4] }],
});
const expected = /ERR_CONNECTION|WebSocket/;

/** The node that holds the stage's middle, and the other two. */
async function rolesIn(cluster) {
  const { nodes, shards } = await cluster.surveyFrom(cluster.url);
  const holder = new URL(nodes.find(({ id }) => id === shards[0].node).url).href;
  return [holder, ...cluster.urls.filter((url) => url !== holder)];
}

for (const [what, homeRole, lostRole] of [
  ["the node that served it", 1, 1],
  ["the node that holds its guest", 1, 0],
  ["a node that did both", 0, 0],
])
  pageTest(
    `a guest's page carries on after the loss of ${what}`,
    stage,
    async (cluster, open) => {
      const roles = await rolesIn(cluster);
      cluster.url = roles[homeRole];
      const page = await enterAs(open, cluster, "Ann");
      await untilShown(page, "Pip");
      await standAt(page, 2, 2);
      await page.getByRole("button", { name: "happy" }).click();
      const before = await page.evaluate(() => window.troupe.visit.own);

      await cluster.order("kill", roles[lostRole]);
      await until(async () => (await cluster.surveyFrom(roles[2])).nodes.length === 2);
      await untilIn(page, (before) => ![undefined, before].includes(window.troupe.visit.own), before);
      const own = await page.evaluate(() => window.troupe.visit.own);
      const backAtMs = await page.evaluate(() => window.troupe.nowMs());
      await untilIn(page, (backAtMs) => window.figure("Pip")?.posedAtMs > backAtMs, backAtMs);

      // The page has yet to fetch Bob's avatar.
      cluster.url = roles[2];
      const bob = await joinAsGuest(cluster, "Bob", {}, "Vector");
      await bob.update(bob.own, "improbable.Position", { coords: { x: 1, z: 4 } });
      await untilShown(page, "Bob");
      await until(() => bob.view.get(own)?.components["troupe.Emote"].name === "happy");
      await until(() => named(bob, "Ann").id === own);
      assert.deepEqual(named(bob, "Ann").components["improbable.Position"].coords, { x: 2, y: 0, z: 2 });
      await page.getByText("2 guests · 1 performer").waitFor();
      await page.getByRole("button", { name: "Talk" }).click();
      await heard(bob, { kind: "update", entity: own, component: "troupe.Voice" });
    },
    { Kind: Cluster, expected },
  );
