// The whole job: open a Vector clip, change a key, and export it for the robot.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  chooseFormat,
  converted,
  downloadExport,
  example,
  exportDialog,
  scratchFile,
  troupe,
} from "./exporting.mjs";
import { answer } from "./filing.mjs";
import { dropFiles, siteTest } from "./harness.mjs";
import { serverTest } from "./server.mjs";
import { corpus } from "./staging.mjs";
import { fillIn } from "./typing.mjs";

const real = corpus("robot/data/animations/anim_explorer_huh_01/anim_explorer_huh_01.json");
const original = JSON.parse(
  real.options.skip ? converted(example("curious.troupe"), "made.json") : readFileSync(real.path),
);
const [[name, keys]] = Object.entries(original);
const isHead = ({ Name }) => Name === "HeadAngleKeyFrame";

/** The clip with its first head key at this angle. */
function withHeadAt(angle_deg) {
  const first = keys.find(isHead);
  return { [name]: keys.map((key) => (key === first ? { ...key, angle_deg } : key)) };
}

const inOrder = (clip) => [...clip[name]].sort(byTime);
const byTime = (a, b) => a.Name.localeCompare(b.Name) || a.triggerTime_ms - b.triggerTime_ms;

/** The head cannot reach 80°. The problems panel leads to that key, and the inspector mends it. */
async function mendTheHead(page) {
  await page.getByRole("tab", { name: "Clips" }).click();
  await page.getByLabel("Search the clips").fill(`${name}.json`);
  await page.getByRole("button", { name: `Open ${name}` }).click();
  await page.getByRole("tab", { name: "Problems" }).click();
  await page.getByLabel("Check for").selectOption("vector");
  const finding = page.getByRole("list", { name: "Problems" }).getByRole("button", { name: /80.*HeadAngle/ });
  await finding.click();

  const target = page
    .getByRole("complementary", { name: "Inspector" })
    .getByRole("textbox", { name: /^Target/ });
  assert.equal(await target.inputValue(), "80");
  await fillIn(target, "21");
  await page.getByRole("tab", { name: "Problems" }).click();
  await page.locator(".problems[aria-busy=false]").waitFor();
  assert.equal(await finding.count(), 0);
}

function assertMended(path) {
  assert.deepEqual(inOrder(JSON.parse(readFileSync(path))), inOrder(withHeadAt(21)));
  assert.match(troupe("check", path, "--target", "vector"), /0 errors/);
}

const faulty = JSON.stringify(withHeadAt(80));

serverTest(
  "a Vector clip is mended and saved over its file",
  { [`${name}.json`]: faulty },
  async (page, desk) => {
    await mendTheHead(page);
    await chooseFormat(page, ".json");
    await exportDialog(page).getByRole("button", { name: "Save to folder" }).click();
    await answer(page, "Replace it");
    await exportDialog(page).waitFor({ state: "detached" });
    assertMended(join(desk.folder, `${name}.json`));
  },
);

siteTest("a Vector clip is mended and downloaded in both formats, with no server", async (page) => {
  await dropFiles(page, [`${name}.json`, faulty]);
  await mendTheHead(page);
  await chooseFormat(page, ".json");
  const json = await downloadExport(page);
  assert.equal(json.name, `${name}.json`);
  assertMended(json.path);
  await chooseFormat(page, ".bin");
  const mended = scratchFile("mended.json", JSON.stringify(withHeadAt(21)));
  assert.ok((await downloadExport(page)).bytes.equals(converted(mended, "mended.bin")));
});
