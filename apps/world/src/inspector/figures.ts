// Numbers as an operator reads them.

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const rough = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const hundredths = new Intl.NumberFormat("en", { maximumFractionDigits: 2, useGrouping: false });

type Unit = [size: number, name: string];

function inLargestUnit(value: number, smallest: Unit, ...larger: Unit[]): string {
  const [size, name] = larger.findLast(([size]) => value >= size) ?? smallest;
  return `${rough.format(value / size)} ${name}`;
}

export const count = (value: number): string => whole.format(value);
export const coordinates = (...metres: number[]): string => metres.map(hundredths.format).join(", ");
export const distance = (metres: number): string =>
  inLargestUnit(metres, [0.01, "cm"], [1, "m"], [1000, "km"]);
export const frequency = (intervalMs: number): string => `${rough.format(1000 / intervalMs)} Hz`;

export function size(bytes: number): string {
  return inLargestUnit(bytes, [1, "B"], [2 ** 10, "KiB"], [2 ** 20, "MiB"], [2 ** 30, "GiB"]);
}

export function duration(ms: number): string {
  return inLargestUnit(ms, [1, "ms"], [1000, "s"], [60_000, "min"], [3_600_000, "h"], [86_400_000, "days"]);
}

/** The same, for what would otherwise change too often to be read. */
export function age(ms: number): string {
  const step = [86_400_000, 3_600_000, 60_000].find((unit) => ms >= unit) ?? 1000;
  return duration(Math.max(step, Math.floor(ms / step) * step));
}
