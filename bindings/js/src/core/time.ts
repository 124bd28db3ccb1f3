import { within } from "./errors.js";

/** The core counts in microseconds, and has -1 for no end. */
export function microseconds(seconds: number, name: string): bigint {
  return BigInt(Math.round(within(seconds, name, 0, longestSeconds) * 1e6));
}

export function secondsOf(microseconds: bigint): number {
  return microseconds < 0n ? Number.POSITIVE_INFINITY : Number(microseconds) / 1e6;
}

/** Microseconds up to here are exact in a number. */
const longestSeconds = 9e9;
