import { TroupeError } from "./errors.js";
import { type Address, type Functions, functionsOf } from "./functions.js";

/** A file's bytes, or its text. */
export type FileContent = ArrayBuffer | ArrayBufferView | string;

/** One instance of a WebAssembly module, with the means to pass it text and bytes and to read its errors. */
export class Engine {
  readonly messages: Address;
  private readonly loans: Address[] = [];

  private constructor(readonly api: Functions) {
    this.messages = api.troupe_messages_new();
  }

  static async start(module: WebAssembly.Module): Promise<Engine> {
    return new Engine(functionsOf(await WebAssembly.instantiate(module)));
  }

  /** Frees what `action` was lent. */
  lending<Result>(action: () => Result): Result {
    const before = this.loans.length;
    try {
      return action();
    } finally {
      for (const loan of this.loans.splice(before)) this.api.free(loan);
    }
  }

  /** The same, for a call that takes `messages` and returns 0 if it fails. */
  attempt(call: () => number): number {
    const result = this.lending(call);
    if (result === 0) throw this.failure();
    return result;
  }

  lend(size: number): Address {
    const address = size < 2 ** 31 ? this.api.malloc(Math.max(size, 1)) : 0;
    if (address === 0) throw new TroupeError(`there is too little memory for ${size} bytes`);
    this.loans.push(address);
    return address;
  }

  lendFile(content: FileContent): [data: Address, size: number] {
    const bytes = bytesOf(content);
    const address = this.lend(bytes.length);
    new Uint8Array(this.api.memory.buffer).set(bytes, address);
    return [address, bytes.length];
  }

  lendText(text: string | undefined): Address {
    return text === undefined ? 0 : this.lendFile(`${text}\0`)[0];
  }

  text(address: Address): string {
    if (address === 0) return "";
    const memory = new Uint8Array(this.api.memory.buffer);
    return new TextDecoder().decode(memory.subarray(address, memory.indexOf(0, address)));
  }

  /** Those that `nameAt` gives before its first null. */
  names(nameAt: (index: number) => Address): string[] {
    const names: string[] = [];
    for (let name = nameAt(0); name !== 0; name = nameAt(names.length)) names.push(this.text(name));
    return names;
  }

  /** The lines that the last call left in `messages`. */
  notes(): string[] {
    return this.text(this.api.troupe_messages_text(this.messages)).split("\n").filter(Boolean);
  }

  failure(): TroupeError {
    return new TroupeError(this.notes().join("\n"));
  }
}

function bytesOf(content: FileContent): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content))
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (typeof content?.byteLength === "number") return new Uint8Array(content);
  throw new TypeError("a file must be given as its content: an ArrayBuffer, a typed array or a string");
}
