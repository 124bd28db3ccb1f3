// What passes between the page and the audio thread. Times are the context's, and positions count the seconds of
// speech that have been pushed.

import type { Mouth } from "../core/mouth.js";

export const processorNames = { listener: "troupe-listener", player: "troupe-player" };

export interface Settings {
  module: WebAssembly.Module;
  /** How long after its lip sync hears a sample that sample is played. */
  delaySeconds: number;
  /** How long a player that has run dry gathers speech before it goes on. */
  bufferSeconds: number;
}

export interface Chunk {
  samples: Float32Array;
  rateHz: number;
}

export type Order = ({ kind: "push" } & Chunk) | { kind: "interrupt"; position: number } | { kind: "close" };

/** Speech that plays without a gap. It is reported as it begins, with no end, and again as it ends. */
export interface Run {
  startSeconds: number;
  endSeconds: number;
  fromPosition: number;
  toPosition: number;
}

export type Report = { kind: "mouths"; mouths: Mouth[] } | { kind: "run"; run: Run };
