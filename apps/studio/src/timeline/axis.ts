export interface Span {
  startMs: number;
  endMs: number;
}

/** Room to the left of time 0, so that what lies there can be taken hold of. */
const leadPx = 20;
const marginPx = 40;
const closestMsPerPx = 0.01;
const furthestMsPerPx = 200_000;
const latestMs = 1e9;

export function clamp(value: number, least: number, greatest: number): number {
  return Math.max(least, Math.min(greatest, value));
}

/** The first of 1, 2, 5, 10, 20 and so on, in any decade, that is at least `least`. */
export function roundStep(least: number): number {
  const decade = 10 ** Math.floor(Math.log10(least));
  return decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
}

/** To the decimal place of `precision`, since a pointer says no more. */
export function roundTo(value: number, precision: number): number {
  const places = -Math.floor(Math.log10(precision));
  return places >= 0
    ? Number(value.toFixed(Math.min(places, 12)))
    : Math.round(value * 10 ** places) * 10 ** -places;
}

const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });

export function spell(value: number): string {
  return numbers.format(value || 0);
}

export function signed(value: number): string {
  return `${value < 0 ? "−" : "+"}${spell(Math.abs(value))}`;
}

function roomIn(widthPx: number): number {
  return Math.max(marginPx, widthPx - leadPx - marginPx);
}

/** Time against the canvas's x. */
export class TimeAxis {
  fromMs = -2 * leadPx;
  msPerPx = 2;
  widthPx = 800;

  constructor(private readonly changed: () => void) {}

  x(ms: number): number {
    return (ms - this.fromMs) / this.msPerPx;
  }

  ms(x: number): number {
    return this.fromMs + x * this.msPerPx;
  }

  get earliestMs(): number {
    return -leadPx * this.msPerPx;
  }

  /** As the core takes it. */
  get window(): object {
    return { from_ms: this.fromMs, ms_per_px: this.msPerPx, width_px: this.widthPx };
  }

  /** It keeps the same times in sight. */
  resize(widthPx: number): void {
    if (widthPx === this.widthPx) return;
    const msPerPx = (this.msPerPx * roomIn(this.widthPx)) / roomIn(widthPx);
    this.widthPx = widthPx;
    this.place(this.ms(leadPx), leadPx, msPerPx);
  }

  scrollTo(fromMs: number): void {
    this.fromMs = clamp(fromMs, this.earliestMs, latestMs);
    this.changed();
  }

  scrollBy(px: number): void {
    this.scrollTo(this.ms(px));
  }

  /** What is at `x` stays there. A factor above 1 zooms in. */
  zoom(factor: number, x: number): void {
    this.place(this.ms(x), x, this.msPerPx / factor);
  }

  fit({ startMs, endMs }: Span): void {
    if (endMs > startMs) this.place(startMs, leadPx, (endMs - startMs) / roomIn(this.widthPx));
    else this.place(startMs, this.widthPx / 2, this.msPerPx);
  }

  /** Scrolls no further than it must. Of a span that is too long, the start wins. */
  reveal({ startMs, endMs }: Span): void {
    if (this.x(endMs) > this.widthPx - leadPx)
      this.scrollBy(
        Math.min(this.x(endMs) - this.widthPx + 2 * marginPx, Math.max(0, this.x(startMs) - marginPx)),
      );
    if (this.x(startMs) < 0) this.scrollBy(this.x(startMs) - marginPx);
  }

  private place(ms: number, x: number, msPerPx: number): void {
    this.msPerPx = clamp(msPerPx, closestMsPerPx, furthestMsPerPx);
    this.scrollTo(ms - x * this.msPerPx);
  }
}
