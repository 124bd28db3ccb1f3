import { compile, locate, once, unloadable } from "../core/assets.js";
import { Engine } from "../core/engine.js";
import { TroupeError } from "../core/errors.js";
import { LiveLipSync } from "../core/lipSync.js";
import type { Settings } from "../worklet/messages.js";

/** For a frame to get from the audio thread to the page before its sound is heard. */
const postingSeconds = 0.01;

const loadModule = once(() => compile(new URL("../assets/voice.wasm", import.meta.url)));
const prepared = new WeakMap<AudioContext, () => Promise<Settings>>();

async function addWorklet(context: AudioContext): Promise<void> {
  const url = locate(new URL("../assets/worklet.js", import.meta.url));
  await context.audioWorklet.addModule(url).catch((error: unknown) => {
    throw unloadable(url, error);
  });
}

/** A browser keeps a context from starting until a click or a key. One that has run is its owner's to resume. */
function startOnGesture(context: AudioContext): void {
  const listening = new AbortController();
  const start = () => {
    if (context.state === "suspended" && context.currentTime === 0) void context.resume();
    else listening.abort();
  };
  for (const gesture of ["pointerup", "keydown"])
    addEventListener(gesture, start, { capture: true, signal: listening.signal });
}

async function prepare(context: AudioContext): Promise<Settings> {
  const [module] = await Promise.all([loadModule(), addWorklet(context)]);
  // On the audio thread, a failure could not say why.
  const trial = new LiveLipSync(await Engine.start(module), context.sampleRate);
  trial.dispose();
  return { module, delaySeconds: trial.delaySeconds + postingSeconds, bufferSeconds: 0 };
}

/** Loads what a context needs for lip sync, once. */
export function setUp(context: AudioContext): Promise<Settings> {
  if (typeof context?.getOutputTimestamp !== "function") throw new TypeError("a voice needs an AudioContext");
  if (context.state === "closed") throw new TroupeError("the AudioContext has been closed");
  if (!context.audioWorklet) {
    throw new TroupeError("a browser offers audio worklets only to secure pages; use HTTPS, or localhost");
  }
  if (!prepared.has(context)) startOnGesture(context);
  const load = prepared.get(context) ?? once(() => prepare(context));
  prepared.set(context, load);
  return load();
}
