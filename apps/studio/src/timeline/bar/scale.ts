import { roundStep, spell, type TimeAxis } from "../axis";
import type { Brush } from "../brush";

export const tickRowPx = 24;
export const repeatRowPx = 18;

/** The times in sight that are labelled. */
export function scaleOf(axis: TimeAxis): { stepMs: number; times: number[] } {
  const digits = Math.log10(Math.max(1000, axis.ms(axis.widthPx))) + (axis.msPerPx < 0.02 ? 2 : 0);
  const stepMs = roundStep((44 + 8 * digits) * axis.msPerPx);
  const times = [];
  for (let step = Math.max(0, Math.floor(axis.fromMs / stepMs)); axis.x(step * stepMs) < axis.widthPx; step++)
    times.push(step * stepMs);
  return { stepMs, times };
}

/** A label that one of `covers` would partly hide is left out. */
export function paintScale(brush: Brush, axis: TimeAxis, covers: { left: number; right: number }[]): void {
  const { stepMs, times } = scaleOf(axis);
  const parts = String(stepMs)
    .replace(/^[0.]*/, "")
    .startsWith("2")
    ? 4
    : 5;
  brush.ink("--line-strong");
  for (const ms of times) {
    brush.upright(axis.x(ms), 5, tickRowPx);
    for (let part = 1; part < parts; part++)
      brush.upright(axis.x(ms + (part * stepMs) / parts), tickRowPx - 4, tickRowPx);
  }
  brush.ink("--muted");
  for (const [index, ms] of times.entries()) {
    const isFirstWhole = axis.x(ms) >= 0 && (index === 0 || axis.x(ms - stepMs) < 0);
    const label = isFirstWhole ? `${spell(ms)} ms` : spell(ms);
    const x = axis.x(ms) + 5;
    if (!covers.some(({ left, right }) => left < x + brush.measure(label) && right > x))
      brush.text(label, x, 10);
  }
}
