import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { untilIn } from "../../browser/until.mjs";
import { downloadBy, root } from "./harness.mjs";
import { scratch } from "./scratch.mjs";
import { enter } from "./typing.mjs";

export const example = (name) => join(root, "examples", name);

/** What the program prints. It must succeed. */
export function troupe(...args) {
  const { status, stdout, stderr } = spawnSync(join(root, "build/troupe"), args, { encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

/** The bytes of `troupe convert`. */
export function converted(input, name, ...options) {
  troupe("convert", input, "-o", join(scratch, name), ...options);
  return readFileSync(join(scratch, name));
}

/** Gives its path. */
export function scratchFile(name, bytes) {
  writeFileSync(join(scratch, name), bytes);
  return join(scratch, name);
}

export const exportDialog = (page) => page.getByRole("dialog", { name: "Export" });

/** Its text, once the export has been made. */
export function lossReport(page) {
  return exportDialog(page)
    .getByRole("region", { name: "Loss report" })
    .and(page.locator("[aria-busy=false]"))
    .innerText();
}

export async function chooseFormat(page, extension) {
  if ((await exportDialog(page).count()) === 0) await page.getByRole("button", { name: "Export" }).click();
  await exportDialog(page)
    .locator("label", { has: page.getByText(extension, { exact: true }) })
    .getByRole("radio")
    .click();
  return lossReport(page);
}

export async function downloadExport(page) {
  const download = await downloadBy(page, () =>
    exportDialog(page).getByRole("button", { name: "Download", exact: true }).click(),
  );
  const name = download.suggestedFilename();
  const path = join(scratch, `downloaded-${name}`);
  await download.saveAs(path);
  return { name, path, bytes: readFileSync(path) };
}

export async function pickCharacter(page, name) {
  await page.keyboard.press("Control+k");
  await enter(page, "choose a character");
  await page
    .getByRole("dialog", { name: "Choose a character" })
    .getByRole("option", { name })
    .first()
    .click();
}

export function untilOnStage(page, name) {
  return untilIn(page, (name) => window.troupe.cast.actor.get().name === name, name);
}
