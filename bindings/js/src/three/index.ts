export type { EmoteOptions, FrameEvent, PlayOptions } from "../core/actor.js";
export { TroupeError } from "../core/errors.js";
export type { Clip, Score } from "../core/score.js";
export { Avatar, type AvatarOptions, type AvatarSource } from "./avatar.js";
