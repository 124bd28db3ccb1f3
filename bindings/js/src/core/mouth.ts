import type { Address } from "./functions.js";

/** The fifteen Oculus visemes, in the order of a mouth's weights. */
// biome-ignore format: one line reads better than fifteen
export const visemes = ["sil", "PP", "FF", "TH", "DD", "kk", "CH", "SS", "nn", "RR", "aa", "E", "ih", "oh", "ou"] as const;

export type Viseme = (typeof visemes)[number];

/** The mouth during 10 ms of speech. */
export interface Mouth {
  /** Where it starts in the audio. For a voice in Web Audio, that is its context's time. */
  readonly timeSeconds: number;
  /** For each of `visemes`. They are no more than 1 in all, and all 0 at rest. */
  readonly weights: readonly number[];
  /** The one shape to show, for a mouth that cannot blend. */
  readonly viseme: Viseme;
  /** Loudness, from 0 to 1. */
  readonly level: number;
  /** Up to 1, on one frame of each stressed syllable. Otherwise 0. */
  readonly emphasis: number;
  /** It stays true through pauses of under 300 ms. */
  readonly speaking: boolean;
}

export const mouthSeconds = 0.01;

export const restingMouth: Mouth = {
  timeSeconds: 0,
  weights: visemes.map(() => 0),
  viseme: "sil",
  level: 0,
  emphasis: 0,
  speaking: false,
};

/** The size of a `troupe_mouth`, and where its members lie. */
export const mouthBytes = 88;
const at = { weights: 8, level: 68, emphasis: 72, viseme: 76, speaking: 80 };

export function readMouths(memory: WebAssembly.Memory, first: Address, count: number): Mouth[] {
  return Array.from({ length: count }, (_, index) => {
    const view = new DataView(memory.buffer, first + index * mouthBytes, mouthBytes);
    return {
      timeSeconds: Number(view.getBigInt64(0, true)) / 1e6,
      weights: visemes.map((_, viseme) => view.getFloat32(at.weights + 4 * viseme, true)),
      viseme: visemes[view.getUint32(at.viseme, true)] ?? "sil",
      level: view.getFloat32(at.level, true),
      emphasis: view.getFloat32(at.emphasis, true),
      speaking: view.getInt32(at.speaking, true) !== 0,
    };
  });
}

export function writeMouths(memory: WebAssembly.Memory, first: Address, mouths: readonly Mouth[]): void {
  for (const [index, mouth] of mouths.entries()) {
    const view = new DataView(memory.buffer, first + index * mouthBytes, mouthBytes);
    view.setBigInt64(0, BigInt(Math.round(mouth.timeSeconds * 1e6)), true);
    for (const viseme of visemes.keys())
      view.setFloat32(at.weights + 4 * viseme, mouth.weights[viseme] ?? 0, true);
    view.setUint32(at.viseme, Math.max(visemes.indexOf(mouth.viseme), 0), true);
    view.setFloat32(at.level, mouth.level, true);
    view.setFloat32(at.emphasis, mouth.emphasis, true);
    view.setInt32(at.speaking, Number(mouth.speaking), true);
  }
}
