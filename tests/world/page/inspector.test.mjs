import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { until } from "../../browser/until.mjs";
import { downloadBy } from "../../studio/page/harness.mjs";
import { eye, heard, lamp, position, thing, yard } from "../js/yard.mjs";
import { pageTest } from "./harness.mjs";
import { blank, button, colourAt, region, shows, textOf } from "./inspecting.mjs";

const markup = "<img src=x>";

function typed(type, x, writer, components) {
  return thing(writer, {
    "improbable.Metadata": { entity_type: type },
    [position]: { coords: { x } },
    ...components,
  });
}

/** A lamp in the middle that kim writes, a tree to either side, and ann's eye on the lamp. */
async function furnish(host) {
  const kim = await host.join("keeper", "kim");
  const ann = await host.join("walker", "ann");
  const [id] = await Promise.all(
    [
      typed("lamp", 0, "keeper", { [lamp]: { label: markup, counts: [2n ** 63n - 1n] } }),
      typed(markup, -20, "nobody"),
      typed(markup, 20, "nobody"),
      { ...eye("walker", 8), [position]: { coords: { x: 5 } } },
    ].map((entity) => kim.create(entity)),
  );
  return { kim, ann, id };
}

async function middleOfMap(page) {
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  return [x + width / 2, y + height / 2];
}

pageTest(
  "the map colours entities by type or by writer, and the legend and search hide them",
  yard(),
  async (host, open) => {
    await furnish(host);
    const page = await open(host.inspectorUrl);
    const legend = page.getByRole("group", { name: "Legend" });
    await shows(legend, /^All 4 No type 1 <img src=x> 2 lamp 1$/);
    await button(page, "Show every worker’s queries").click();
    const nearMark = 0.15; // Off the grid's line.
    const colours = () => Promise.all([-20, 0, 20].map((x) => colourAt(page, x + nearMark)));
    const [west, middle, east] = await until(
      async () => (await colourAt(page, nearMark)) !== blank && colours(),
    );
    assert.ok(west === east && west !== middle && west !== blank);

    await legend.getByLabel(markup).uncheck();
    await until(async () => String(await colours()) === String([blank, middle, blank]));
    await page.getByRole("tab", { name: "By authority" }).click();
    await shows(legend, /^All 4 No writer 2 ann 1 kim 1$/);
    await until(async () => ![blank, west].includes((await colours())[0]));
    await page.getByLabel("Filter entities").fill("LAMP");
    await shows(legend, /^All 1 kim 1$/);
    await until(async () => (await colours())[0] === blank);
  },
);

pageTest(
  "a click finds an entity after a pan and a zoom, and its details follow the world",
  yard(),
  async (host, open) => {
    const { kim, id } = await furnish(host);
    const page = await open(host.inspectorUrl);
    await shows(page.getByRole("group", { name: "Legend" }), /All 4/);
    const [x, y] = await middleOfMap(page);
    await page.mouse.move(x, y - 100);
    await page.mouse.down();
    await page.mouse.move(x + 120, y - 40);
    await page.mouse.up();
    await page.mouse.move(x + 120, y + 60);
    const scale = page.locator(".map-scale span");
    const before = await textOf(scale);
    await page.mouse.wheel(0, -600);
    await until(async () => (await textOf(scale)) !== before);
    await page.mouse.click(x + 120, y + 60);

    const details = region(page, "Details");
    await shows(details, new RegExp(`^lamp #${id} `));
    await shows(region(page, lamp), /^Lamp yard kim glow 0 label "<img src=x>" counts 9223372036854775807 /);
    await shows(region(page, "improbable.Metadata"), /No writer/);
    await kim.update(id, lamp, { glow: 0.25 });
    await shows(region(page, lamp), /glow 0.25/);
    await kim.delete(id);
    await shows(details, /It has been deleted/);
  },
  { expected: /404/ },
);

pageTest(
  "a worker shows its view and queries, and is kicked, and its token revoked",
  yard(),
  async (host, open) => {
    const { ann } = await furnish(host);
    const page = await open(host.inspectorUrl);
    const details = region(page, "Details");
    await button(region(page, "Workers"), "ann").click();
    await shows(details, /Entities in view 2 .* workerId:ann .*Cylinder of radius 8 m Every tick/);
    await until(async () => (await colourAt(page, 12)) !== blank);
    assert.equal(await colourAt(page, 14), blank);

    const kick = async (answer) => {
      ann.ops.length = 0;
      await button(details, "Kick…").click();
      await button(page.getByRole("dialog", { name: "Kick ann?" }), answer).click();
      await heard(ann, { kind: "disconnect", willRetry: false });
      await shows(details, /no longer connected/);
    };
    await kick("Kick");
    await ann.connect();
    await kick("Kick and revoke token");
    await assert.rejects(ann.connect(), { code: "refused" });

    const token = host.token("walker");
    await button(page, "Revoke a token").click();
    await page.getByRole("dialog").getByLabel("Token").fill(token);
    await button(page, "Revoke").click();
    await page.getByText("The token is revoked.").waitFor();
    await assert.rejects(host.client({ token }).connect(), { code: "refused" });
  },
);

pageTest("a snapshot is downloaded in either form", yard(), async (host, open) => {
  await furnish(host);
  const page = await open(host.inspectorUrl);
  const take = async (name) => {
    await button(page, "Snapshot").click();
    const download = await downloadBy(page, () => page.getByText(name).click());
    return [download.suggestedFilename(), readFileSync(await download.path())];
  };
  const [name, json] = await take("Download as JSON");
  assert.match(name, /^world-[\w-]+\.json$/);
  assert.equal(JSON.parse(json).length, 4);
  const [, binary] = await take("Download as binary");
  assert.deepEqual(binary, Buffer.from(await (await host.request("snapshot")).arrayBuffer()));
});

pageTest(
  "only an operator's token signs in, and the page outlasts a reload and a restart",
  yard({ name: markup }),
  async (host, open) => {
    const page = await open(host.inspectorUrl.split("#")[0]);
    const signIn = async (text) => {
      await page.getByLabel("Token").fill(text);
      await page.keyboard.press("Enter");
    };
    await signIn("hunter2");
    await shows(page.getByRole("alert"), /not a whole token/);
    await signIn(host.token("walker"));
    await shows(page.getByRole("alert"), /operate/);
    await signIn(` ${host.inspectorUrl} `);
    await page.getByText("This world has no entities").waitFor();
    await button(page, "Sign out").click();

    await page.goto(host.inspectorUrl);
    await page.getByRole("heading", { name: markup }).waitFor();
    assert.doesNotMatch(page.url(), /token/);
    await page.reload();
    await shows(page.getByRole("status").first(), /Live/);
    await host.kill();
    await shows(page.getByRole("alert"), /does not answer/);
    await host.start();
    await shows(page.getByRole("status").first(), /Live/);
  },
  { expected: /Failed to load resource/ },
);
