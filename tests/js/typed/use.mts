// Compiled against the packed package, and never run.

import { Group } from "three";
import { Troupe } from "troupe";
import { LipSync, SpeechPlayer } from "troupe/speech";
import { Avatar } from "troupe/three";

const troupe = await Troupe.load();
const context = new AudioContext();
const speech = await SpeechPlayer.create(context);
const avatar = await Avatar.rig({ scene: new Group() }, { troupe, idle: "talk" });
avatar.follow(speech);
avatar.follow(await LipSync.create(context, new MediaStream()));
avatar.play(troupe.readScore("").bake(), { layer: 1, fadeSeconds: 0.2 });
speech.push(new Int16Array(), 24_000);
speech.emote("smile", { atSeconds: 1 });
export const heardSeconds: number = speech.interrupt();

// @ts-expect-error: a rate is needed.
speech.push(new Int16Array());
// @ts-expect-error: a score must be baked.
avatar.play(troupe.readScore(""));
// @ts-expect-error: the promise must be awaited.
avatar.follow(SpeechPlayer.create(context));
// @ts-expect-error: the workings are hidden.
avatar.engine;
