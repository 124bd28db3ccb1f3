import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { launchChromium } from "../../browser/browser.mjs";
import { scratch } from "../../studio/page/scratch.mjs";

/** What a careful site allows. */
export const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:";

/** A copy of `source` outside the checkout, with the package installed from its tarball, and these others. */
export function projectFrom(source, others = []) {
  const folder = join(scratch, "project");
  const installed = join(folder, "node_modules/troupe");
  cpSync(source, folder, { recursive: true });
  mkdirSync(installed, { recursive: true });
  const packing = ["pack", "--silent", "--offline", "--pack-destination", scratch];
  const tarball = execFileSync("npm", packing, { cwd: "build/js", encoding: "utf8" }).trim();
  execFileSync("tar", ["-xzf", join(scratch, tarball), "-C", installed, "--strip-components=1"]);
  for (const name of others)
    symlinkSync(realpathSync(join("node_modules", name)), join(folder, "node_modules", name));
  return folder;
}

/** Gives a function that opens a page, in which any error fails the test. */
export async function startBrowser() {
  const browser = await launchChromium(["--autoplay-policy=document-user-activation-required"]);
  after(() => browser.close());
  return async (t, url, beforeLoad = () => {}) => {
    const page = await browser.newPage({ viewport: { width: 520, height: 560 } });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    t.after(async () => {
      await page.close();
      if (faults.length > 0) throw new Error(faults.join("\n"));
    });
    await beforeLoad(page);
    await page.goto(url);
    return page;
  };
}
