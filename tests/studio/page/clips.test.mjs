import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { until, untilIn } from "../../browser/until.mjs";
import { converted, example } from "./exporting.mjs";
import { named, showsFile } from "./filing.mjs";
import { scoreIn } from "./harness.mjs";
import { serverTest } from "./server.mjs";

const folder = {
  "a.troupe": named("mine"),
  "bin/dance.bin": converted(example("dance.troupe"), "dance.bin"),
  "animations/another_name.json": converted(example("dance.troupe"), "one.json", "--clip", "dance"),
  "touch/heartbeat.ivs": converted(example("heartbeat.troupe"), "heartbeat.ivs"),
  "greeting.troupe": readFileSync(example("greeting.troupe")),
  "cut.troupe": '{"troupe": 1, "timelines": [',
  "package.json": '{"private": true}',
};

const cards = (page) => page.getByRole("list", { name: "Clips" }).getByRole("button", { name: /^Open / });

async function search(page, text) {
  await page.getByRole("tab", { name: "Clips" }).click();
  await page.getByRole("status", { name: "Clips found" }).and(page.locator("[aria-busy=false]")).waitFor();
  await page.getByLabel("Search the clips").fill(text);
}

/** Until the first thumbnail has shown this many different pictures. */
function untilItMoves(page, pictures = 4) {
  const seen = new Set();
  const picture = () => page.evaluate(() => document.querySelector(".clip canvas").toDataURL());
  return until(async () => seen.add(await picture()).size >= pictures);
}

serverTest("the folder's clips are listed, found by search, and each kind moves", folder, async (page) => {
  await search(page, "");
  assert.deepEqual(
    await cards(page).evaluateAll((all) => all.map((card) => card.ariaLabel.slice("Open ".length))),
    ["mine", "dance", "dance", "shimmy", "cut.troupe", "greeting", "heartbeat"],
  );
  for (const name of ["another", "greeting", "heartbeat"]) {
    await search(page, name);
    assert.equal(await cards(page).count(), 1);
    await untilItMoves(page);
  }
  await search(page, "cut");
  await cards(page).click();
  await page.getByText(/cut.troupe: line 1/).waitFor();
  await showsFile(page, "a.troupe");
});

serverTest(
  "one clip of a binary file is added or opened, with its sounds named from the JSON clips",
  folder,
  async (page) => {
    const names = ({ timelines }) => timelines.map(({ name }) => name);
    await search(page, "shimmy");
    await cards(page).hover();
    await page.getByRole("button", { name: "Add shimmy to the score" }).click();
    await untilIn(page, () => window.troupe.editor.outline.get().timelines.length === 2);
    assert.deepEqual(names(await scoreIn(page)), ["mine", "shimmy"]);

    await cards(page).click();
    await page.locator(".clip-open[aria-current=true]").waitFor();
    const score = await scoreIn(page);
    assert.deepEqual(names(score), ["dance", "shimmy"]);
    const known = await page.evaluate(() => window.troupe.clips.soundNames.get());
    assert.ok(known.length > 0);
    for (const sound of known) assert.ok(JSON.stringify(score).includes(sound), sound);
  },
);
