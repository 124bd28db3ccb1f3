import { downloadBy, scoreIn } from "./harness.mjs";
import { fillIn } from "./typing.mjs";

/** A score of one timeline. */
export function named(name, members = {}) {
  return { timelines: [{ name, tracks: [], ...members }] };
}

export function markersOf(score) {
  return (score.timelines[0].markers ?? []).map(({ name }) => name);
}

export async function markersIn(page) {
  return markersOf(await scoreIn(page));
}

/** An edit that can be told from others. */
export function mark(page, name) {
  return page.evaluate(
    (name) => window.troupe.editor.apply("add marker", { type: "add_marker", name, time_ms: 0 }),
    name,
  );
}

export function showsFile(page, name) {
  return page.locator(".file-name strong").getByText(name, { exact: true }).waitFor();
}

export function unsavedMark(page) {
  return page.getByRole("banner").getByRole("img", { name: "Unsaved edits" });
}

export async function save(page) {
  await page.keyboard.press("Control+s");
  await unsavedMark(page).waitFor({ state: "detached" });
}

export async function answer(page, label) {
  await page.getByRole("dialog").getByRole("button", { name: label, exact: true }).click();
}

export async function typeName(page, name) {
  await fillIn(page.getByRole("textbox", { name: "File name" }), name);
}

export async function openByName(page, name) {
  await page.keyboard.press("Control+o");
  await page.getByRole("dialog", { name: "Open" }).getByRole("option", { name }).first().click();
}

export async function chooseFromFileMenu(page, name) {
  await page.getByRole("button", { name: "File", exact: true }).click();
  await page.getByRole("menuitem", { name }).click();
}

export async function reload(page) {
  await page.reload();
  await page.getByRole("main").waitFor();
}

export async function downloadOf(page, action) {
  const download = await downloadBy(page, action);
  const chunks = [];
  for await (const chunk of await download.createReadStream()) chunks.push(chunk);
  return { name: download.suggestedFilename(), score: JSON.parse(Buffer.concat(chunks)) };
}
