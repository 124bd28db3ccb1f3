import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const origin = "http://localhost";

/** Undefined if there is none. */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = ["chromium", "chromium-browser"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return paths.find(existsSync);
}

/** Where the page finds a file. */
export function urlOf(path) {
  return origin + pathToFileURL(path).pathname;
}

function pageText() {
  const near = (path) => urlOf(fileURLToPath(new URL(path, import.meta.url)));
  const imports = {
    three: near("../../node_modules/three/build/three.module.js"),
    "three/addons/": near("../../node_modules/three/examples/jsm/"),
    "@pixiv/three-vrm": near("../../node_modules/@pixiv/three-vrm/lib/three-vrm.module.js"),
    "@pixiv/three-vrm-animation": near(
      "../../node_modules/@pixiv/three-vrm-animation/lib/three-vrm-animation.module.js",
    ),
    peers: near("peers.mjs"),
  };
  return `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>`;
}

export async function launchChromium(args = []) {
  const { chromium } = await import("playwright-core");
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      ...args,
    ],
  });
}

/** A page whose every request is answered from the disk or refused, so that there is no server. */
export async function openPage() {
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.route("**/*", (route) => {
    const url = new URL(route.request().url());
    if (url.origin !== origin) return route.abort();
    if (url.pathname === "/") return route.fulfill({ contentType: "text/html", body: pageText() });
    const path = fileURLToPath(`file://${url.pathname}`);
    return existsSync(path) ? route.fulfill({ path }) : route.abort();
  });
  await page.goto(`${origin}/`);
  return {
    /** Calls one of the functions of peers.mjs. */
    call: (name, ...values) =>
      page.evaluate(async ([name, values]) => (await import("peers"))[name](...values), [name, values]),
    close: () => browser.close(),
  };
}
