/** Milliseconds, as a file spells them. */
export type Length = number | "endless";

export function millisecondsOf(length: Length): number {
  return length === "endless" ? Number.POSITIVE_INFINITY : length;
}

/** Such as "330 ms", "2.5 s" or "3:07". */
export function briefly(length: Length): string {
  if (length === "endless") return "∞";
  if (length < 1000) return `${Math.round(length)} ms`;
  if (length < 60_000) return `${Number((length / 1000).toFixed(2))} s`;
  const seconds = Math.round(length / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
