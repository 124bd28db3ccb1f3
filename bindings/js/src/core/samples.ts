import { within } from "./errors.js";

/** One channel: floats within −1 to 1, or 16-bit integers. */
export type Samples = Float32Array | Int16Array;

/** A copy, within −1 to 1. What is not a number becomes silence. */
export function floatsOf(samples: Samples): Float32Array<ArrayBuffer> {
  const isWhole = samples instanceof Int16Array;
  if (!isWhole && !(samples instanceof Float32Array))
    throw new TypeError("samples must be a Float32Array or an Int16Array");
  const scale = isWhole ? 1 / 32768 : 1;
  const floats = new Float32Array(samples.length);
  for (let i = 0; i < floats.length; i++) floats[i] = Math.max(-1, Math.min((samples[i] || 0) * scale, 1));
  return floats;
}

export function sampleRate(rateHz: number): number {
  return within(rateHz, "the sample rate, in Hz,", 1000, 768_000);
}
