export { TroupeError } from "../core/errors.js";
export { type Mouth, type Viseme, visemes } from "../core/mouth.js";
export { LipSync, type LipSyncOptions } from "./lipSync.js";
export { type Pcm, SpeechPlayer, type SpeechPlayerOptions, type TimedEmoteOptions } from "./speechPlayer.js";
export type { Voice } from "./voice.js";
