import { clamp, roundStep } from "../axis";

const marginPx = 18;

/** Values against the canvas's y. */
export class ValueAxis {
  private least = 0;
  private greatest = 1;

  /** `edges` gives the y of the sheet's top and bottom. */
  constructor(
    private readonly edges: () => [number, number],
    private readonly changed: () => void,
  ) {}

  get perPx(): number {
    const [top, bottom] = this.edges();
    return (this.greatest - this.least) / Math.max(1, bottom - top - 2 * marginPx);
  }

  /** A function, so that a whole trace can be mapped without asking again. */
  get toY(): (value: number) => number {
    const { greatest, perPx } = this;
    const top = this.edges()[0] + marginPx;
    return (value) => clamp(top + (greatest - value) / perPx, -1e5, 1e5);
  }

  value(y: number): number {
    return this.greatest - (y - this.edges()[0] - marginPx) * this.perPx;
  }

  /** The round values in sight. */
  ticks(): number[] {
    const [top, bottom] = this.edges();
    const step = roundStep(28 * this.perPx);
    const first = Math.ceil(this.value(bottom) / step);
    const count = clamp(Math.floor(this.value(top) / step) - first + 1, 0, 200);
    return Array.from({ length: count }, (_, index) => Number(((first + index) * step).toPrecision(10)));
  }

  fit(least: number, greatest: number): void {
    const padding = greatest > least ? 0 : Math.max(0.5, Math.abs(least) / 2);
    this.least = least - padding;
    this.greatest = greatest + padding;
    this.changed();
  }

  scrollDown(px: number): void {
    const by = px * this.perPx;
    this.fit(this.least - by, this.greatest - by);
  }

  zoom(factor: number, y: number): void {
    const about = this.value(y);
    const range = (this.greatest - this.least) / factor;
    if (range > 1e-4 && range < 1e9)
      this.fit(about + (this.least - about) / factor, about + (this.greatest - about) / factor);
  }
}
