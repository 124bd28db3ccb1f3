// node watch_avatar.mjs SITE: has a build of examples/embed/web speak in Chromium, and prints each viseme that leads
// on its avatar, until the mouth has been shut for a second.

import { launchChromium } from "../browser/browser.mjs";
import { untilIn } from "../browser/until.mjs";
import { serveSite } from "../studio/page/site.mjs";

/** Runs in the page. three.js shows its scenes to whatever calls itself its developer tools. */
function watch() {
  const mouth = { shapes: [], movedAt: Number.POSITIVE_INFINITY };
  const note = ({ morphTargetDictionary = {}, morphTargetInfluences }) => {
    for (const [name, index] of Object.entries(morphTargetDictionary)) {
      if (!name.startsWith("viseme_") || morphTargetInfluences[index] === 0) continue;
      mouth.movedAt = performance.now();
      if (morphTargetInfluences[index] > 0.5 && mouth.shapes.at(-1) !== name) mouth.shapes.push(name);
    }
  };
  Object.assign(globalThis, { mouth, __THREE_DEVTOOLS__: new EventTarget() });
  __THREE_DEVTOOLS__.addEventListener("observe", ({ detail }) => {
    if (detail.isScene) detail.onAfterRender = () => detail.traverse(note);
  });
}

const site = await serveSite(process.argv[2]);
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  page.on("pageerror", (error) => console.error(error));
  await page.addInitScript(watch);
  await page.goto(site.url);
  await untilIn(page, () => document.querySelector("#speak").onclick !== null);
  await page.click("#speak");
  await untilIn(page, () => performance.now() > mouth.movedAt + 1000);
  console.log((await page.evaluate(() => mouth.shapes)).join("\n"));
} finally {
  await browser.close();
  await site.stop();
}
