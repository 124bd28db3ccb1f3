// The files of the package's `assets` folder. Each is named where it is used, as `new URL(…, import.meta.url)`, so
// that a bundler takes only those that the page needs.

import { messageOf } from "../world/errors.js";
import { loadInNode } from "../world/platform.js";
import { TroupeError } from "./errors.js";

/** Vite's dev server runs a copy of the package's scripts from a folder of its own, without the assets. */
export function locate(asset: URL): string {
  return asset.href.replace("/node_modules/.vite/assets/", "/node_modules/troupe/assets/");
}

export function unloadable(url: string, error: unknown): TroupeError {
  return new TroupeError(`${url} could not be loaded: ${messageOf(error)}`, { cause: error });
}

async function read(url: string): Promise<Uint8Array<ArrayBuffer>> {
  if (url.startsWith("file:") && !("document" in globalThis)) {
    type Files = { readFile(url: URL): Promise<Uint8Array<ArrayBuffer>> };
    return (await loadInNode<Files>("node:fs/promises")).readFile(new URL(url));
  }
  const response = await fetch(url);
  // A server of single-page apps answers with its page in place of a missing file.
  if (response.ok && !response.headers.get("content-type")?.startsWith("text/html"))
    return new Uint8Array(await response.arrayBuffer());
  const cause = response.ok ? "the server sent a page" : `status ${response.status}`;
  throw new Error(`${cause}; serve troupe/assets there, or in Vite add "troupe" to optimizeDeps.exclude`);
}

export async function compile(asset: URL): Promise<WebAssembly.Module> {
  const url = locate(asset);
  try {
    return await WebAssembly.compile(await read(url));
  } catch (error) {
    throw unloadable(url, error);
  }
}

/** Calls `load` until it has once succeeded. */
export function once<Value>(load: () => Promise<Value>): () => Promise<Value> {
  let loading: Promise<Value> | undefined;
  return () => {
    loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}
