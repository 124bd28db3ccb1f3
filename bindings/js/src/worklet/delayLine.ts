/** Holds sound back, and can be cut off without a click. */
export class DelayLine {
  private readonly held: Float32Array;
  private next = 0;

  constructor(samples: number) {
    this.held = new Float32Array(samples);
  }

  /** Swaps each sample of `block` for the one that is due. */
  pass(block: Float32Array): void {
    const { held } = this;
    for (let i = 0; i < block.length; i++) {
      const due = held[this.next] ?? 0;
      held[this.next] = block[i] ?? 0;
      block[i] = due;
      this.next = (this.next + 1) % held.length;
    }
  }

  fadeOut(samples: number): void {
    const { held } = this;
    for (let i = 0; i < held.length; i++) {
      const at = (this.next + i) % held.length;
      held[at] = (held[at] ?? 0) * Math.max(1 - i / samples, 0);
    }
  }
}
