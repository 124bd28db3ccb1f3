import type { Engine } from "./engine.js";
import { TroupeError } from "./errors.js";
import type { Address } from "./functions.js";

const forgotten = new FinalizationRegistry<() => void>((free) => free());

/** Something that lives in WebAssembly's memory. */
export abstract class Handle {
  /** @internal */
  readonly engine: Engine;
  private held: Address;
  private readonly free: () => void;

  /** @internal */
  constructor(
    private readonly kind: string,
    engine: Engine,
    address: Address,
    free: (address: Address) => void,
  ) {
    this.engine = engine;
    this.held = address;
    this.free = free.bind(undefined, address);
    forgotten.register(this, this.free, this);
  }

  /** Frees its memory now, and not when it is collected. What was made from it lives on. */
  dispose(): void {
    if (this.held === 0) return;
    this.held = 0;
    forgotten.unregister(this);
    this.free();
  }

  /** @internal */
  get address(): Address {
    if (this.held === 0) throw new TroupeError(`this ${this.kind} has been disposed of`);
    return this.held;
  }
}
