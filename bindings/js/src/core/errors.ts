/** Input that Troupe refuses, or a file of its own that it cannot load. The message gives the place and the cause. */
export class TroupeError extends Error {
  override readonly name = "TroupeError";
}

/** `value`, if it is a number from `least` to `most`. */
export function within(value: number, name: string, least: number, most = Number.MAX_SAFE_INTEGER): number {
  if (typeof value === "number" && value >= least && value <= most) return value;
  const range = most >= Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  throw new RangeError(
    `${name} must be a number ${range}, but is ${typeof value === "number" ? value : typeof value}`,
  );
}

/** The same, for a whole number. */
export function wholeWithin(value: number, name: string, least: number, most?: number): number {
  if (Number.isInteger(within(value, name, least, most))) return value;
  throw new RangeError(`${name} must be a whole number, but is ${value}`);
}
