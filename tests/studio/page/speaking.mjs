import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { scratch } from "./scratch.mjs";

/** A WAV file of speech. */
export const line = join(scratch, "line.wav");
execFileSync("flite", ["-voice", "slt", "-t", "Mama, papa, may we bake a big apple pie?", "-o", line]);

/** Answers the question about a dropped or recorded file, and waits for the result. */
export async function add(page, choice) {
  const dialog = page.getByRole("dialog", { name: /^Add / });
  await dialog.getByRole("radio", { name: choice }).click();
  await dialog.getByRole("button", { name: "Add", exact: true }).click();
  await dialog.waitFor({ state: "detached" });
}

export const trackNames = (timeline) => timeline.tracks.map(({ name }) => name);
