/** Input samples on each side of an output sample. */
const reach = 16;
const taps = 2 * reach;
/** Places between two input samples that have a row of weights. */
const phases = 64;

interface Filter {
  rateHz: number;
  /** Input samples for each output sample. */
  step: number;
  weights: Float32Array;
}

/** A sinc in a Blackman window. Each row adds up to 1. */
function filterFor(rateHz: number, outputHz: number): Filter {
  const step = rateHz / outputHz;
  const band = step === 1 ? 1 : 0.95 / Math.max(step, 1);
  const weights = new Float32Array((phases + 1) * taps);
  for (let phase = 0; phase <= phases; phase++) {
    const row = weights.subarray(phase * taps, (phase + 1) * taps);
    for (let tap = 0; tap < taps; tap++) {
      const x = Math.PI * (tap - (reach - 1) - phase / phases);
      const window = 0.42 + 0.5 * Math.cos(x / reach) + 0.08 * Math.cos((2 * x) / reach);
      row[tap] = x === 0 ? band : (window * Math.sin(band * x)) / x;
    }
    const sum = row.reduce((total, weight) => total + weight);
    row.set(row.map((weight) => weight / sum));
  }
  return { rateHz, step, weights };
}

/** Brings samples to one rate, though theirs may change from any one to the next. */
export class Resampler {
  /** The latest samples, twice over, so that they lie in a row from `oldest`. */
  private readonly window = new Float32Array(2 * taps);
  private readonly filters: Filter[];
  private latest: Filter;
  private oldest = 0;
  /** How far the next output lies past the middle of the window, in input samples. */
  private ahead = 1;

  constructor(private readonly outputHz: number) {
    this.latest = filterFor(outputHz, outputHz);
    this.filters = new Array(taps).fill(this.latest);
  }

  get needsInput(): boolean {
    return this.ahead >= 1;
  }

  get isSilent(): boolean {
    return this.window.every((sample) => sample === 0);
  }

  put(sample: number, rateHz: number): void {
    if (rateHz !== this.latest.rateHz) this.latest = filterFor(rateHz, this.outputHz);
    this.window[this.oldest] = this.window[this.oldest + taps] = sample;
    this.filters[this.oldest] = this.latest;
    this.oldest = (this.oldest + 1) % taps;
    this.ahead -= 1;
  }

  take(): number {
    const { window, oldest } = this;
    const { step, weights } = this.filters[(oldest + reach - 1) % taps] ?? this.latest;
    const place = this.ahead * phases;
    const row = Math.floor(place) * taps;
    let before = 0;
    let after = 0;
    for (let tap = 0; tap < taps; tap++) {
      const sample = window[oldest + tap] as number;
      before += sample * (weights[row + tap] as number);
      after += sample * (weights[row + taps + tap] as number);
    }
    this.ahead += step;
    return before + (after - before) * (place - Math.floor(place));
  }

  silence(): void {
    this.window.fill(0);
  }
}
