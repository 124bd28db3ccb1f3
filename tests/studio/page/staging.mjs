import { existsSync } from "node:fs";
import { join } from "node:path";
import { untilIn } from "../../browser/until.mjs";

/** The options of a test that needs this folder of TROUPE_CORPUS, and its path. */
export function corpus(relative) {
  const path = join(process.env.TROUPE_CORPUS ?? "", relative);
  const isThere = process.env.TROUPE_CORPUS !== undefined && existsSync(path);
  return { path, options: { skip: !isThere && `TROUPE_CORPUS lacks ${relative}` } };
}

export function stageIsSet(page) {
  return untilIn(page, () => window.troupe.stage.showing.get().state !== "loading");
}

export async function castAs(page, name) {
  await page.getByRole("button", { name: /^Character: / }).click();
  await page.getByRole("menuitemcheckbox", { name, exact: true }).click();
  await page.getByRole("img", { name: `${name} on the stage` }).waitFor();
  await stageIsSet(page);
}

/** What the stage draws of its own accord after a seek, as 96 × 48 pixels. */
export function pixelsAt(page, timeMs) {
  return page.evaluate(
    (timeMs) =>
      new Promise((resolve) => {
        const { stage, transport } = window.troupe;
        const stopWatching = stage.drawn.subscribe(() => {
          stopWatching();
          const small = new OffscreenCanvas(96, 48).getContext("2d");
          small.drawImage(stage.showing.get().picture.canvas, 0, 0, 96, 48);
          resolve([...small.getImageData(0, 0, 96, 48).data]);
        });
        transport.seek(timeMs);
      }),
    timeMs,
  );
}

/** How many pixels plainly differ. */
export function difference(a, b) {
  let count = 0;
  for (let i = 0; i < a.length; i += 4) {
    if ([0, 1, 2].some((part) => Math.abs(a[i + part] - b[i + part]) > 24)) count++;
  }
  return count;
}

/** A timeline in which these channels go from one value to another in a second. */
export function glide(channels) {
  const tracks = Object.entries(channels).map(([channel, [from, to]]) => ({
    name: channel,
    type: "curve",
    channel,
    items: [
      { time_ms: 0, value: from },
      { time_ms: 1000, value: to },
    ],
  }));
  return { timelines: [{ name: "glide", tracks }] };
}

/** Puts files in the opened folder without opening them, and gives the last one's path. */
export function keepFiles(page, files) {
  const encoded = files.map(([name, content]) => [name, Buffer.from(content).toString("base64")]);
  return page.evaluate(async (encoded) => {
    let path;
    for (const [name, text] of encoded)
      path = await window.troupe.files.keep(
        name,
        Uint8Array.from(atob(text), (c) => c.charCodeAt(0)),
      );
    return path;
  }, encoded);
}

export async function castFiles(page, files) {
  await page.evaluate((path) => window.troupe.cast.load(path), await keepFiles(page, files));
  await stageIsSet(page);
}
