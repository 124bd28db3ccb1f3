export type { Actor, EmoteOptions, FrameEvent, PlayOptions } from "./core/actor.js";
export type { Character, CharacterOptions } from "./core/character.js";
export type { FileContent } from "./core/engine.js";
export { TroupeError } from "./core/errors.js";
export type { LiveLipSync } from "./core/lipSync.js";
export { type Mouth, type Viseme, visemes } from "./core/mouth.js";
export type { Performer, PerformerOptions } from "./core/performer.js";
export type { BakeOptions, Clip, Score } from "./core/score.js";
export { Troupe } from "./core/troupe.js";
