import instantiate from "troupe-core/studio.mjs";
import wasmUrl from "troupe-core/studio.wasm?url";
import { Core } from "./core";

/** The studio's own session. */
export const loadCore = (): Promise<Core> => Core.load(instantiate, wasmUrl);
