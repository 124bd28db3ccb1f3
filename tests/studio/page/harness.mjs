import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launchChromium } from "../../browser/browser.mjs";
import { untilIn } from "../../browser/until.mjs";
import { serveSite } from "./site.mjs";

export const root = fileURLToPath(new URL("../../../", import.meta.url));

/** A file of tests may add to these before its first runs. */
export const browserFlags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"];

let browser;
after(async () => (await browser)?.close());

/** A browser profile of its own. Errors in its consoles, and requests to other hosts, go into `faults`. */
export async function newContext(faults, options = {}) {
  browser ??= launchChromium(browserFlags);
  const context = await (await browser).newContext({
    viewport: { width: 1280, height: 720 },
    colorScheme: "dark",
    ...options,
  });
  context.setDefaultTimeout(60_000);
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on(
    "request",
    (request) => /^https?:\/\/(?!127\.0\.0\.1[:/])/.test(request.url()) && faults.push(request.url()),
  );
  return context;
}

export async function openStudio(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await page.getByRole("main").waitFor();
  return page;
}

/** A test of the static site, which fails on any error in the console. `body` gets the page, with a new score. */
export function siteTest(name, body, options = {}) {
  test(name, options, async () => {
    const site = await serveSite(join(root, "build/studio"));
    const faults = [];
    const context = await newContext(faults);
    try {
      await body(await openStudio(context, `${site.url}#open=`));
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
      site.stop();
    }
  });
}

/** Each file is a path, or a name with its text or bytes. */
export async function dropFiles(page, ...files) {
  const encoded = files.map((file) => {
    const [name, content] = typeof file === "string" ? [basename(file), readFileSync(file)] : file;
    return [name, Buffer.from(content).toString("base64")];
  });
  const dataTransfer = await page.evaluateHandle((encoded) => {
    const transfer = new DataTransfer();
    for (const [name, text] of encoded)
      transfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
    return transfer;
  }, encoded);
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
}

/** The download that `action` starts. */
export async function downloadBy(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return download;
}

/** Opens a score, given as a .troupe file's members. */
export async function openScore(page, score) {
  const before = await page.evaluate(() => window.troupe.editor.opened.get());
  await dropFiles(page, ["test.troupe", JSON.stringify({ troupe: 1, ...score })]);
  await untilIn(page, (before) => window.troupe.editor.opened.get() > before, before);
}

/** The open score, as Save would write it. */
export function scoreIn(page) {
  return page.evaluate(() => JSON.parse(new TextDecoder().decode(window.troupe.editor.text())));
}
