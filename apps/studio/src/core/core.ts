import { type Diagnostic, diagnosticOf, Fault } from "./diagnostic";

export type Json = null | boolean | number | string | Json[] | { [member: string]: Json };
export type Bytes = Uint8Array<ArrayBuffer>;

export interface Reply<Value> {
  value: Value;
  /** A copy, which begins its own buffer. */
  bytes: Bytes;
  report: Diagnostic[];
}

/** What Emscripten makes of a bridge. */
export type Instantiate = (options: { wasmBinary: ArrayBuffer; locateFile(): string }) => Promise<Wasm>;

interface Wasm {
  HEAPU8: Uint8Array<ArrayBuffer>;
  HEAPU32: Uint32Array;
  _malloc(size: number): number;
  _free(address: number): void;
  _session_call(request: number, commandSize: number, argumentsSize: number, bytesSize: number): number;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** One C++ `Session`. A command that is refused throws a `Fault`. */
export class Core {
  private constructor(private readonly wasm: Wasm) {}

  static async load(instantiate: Instantiate, wasmUrl: string): Promise<Core> {
    const response = await fetch(wasmUrl);
    if (!response.ok)
      throw new Fault({ cause: `the engine could not be fetched (status ${response.status})` });
    return new Core(
      await instantiate({ wasmBinary: await response.arrayBuffer(), locateFile: () => wasmUrl }),
    );
  }

  call<Value = null>(command: string, args: object = {}, bytes?: ArrayBufferView): Value {
    return this.request<Value>(command, args, bytes).value;
  }

  request<Value = null>(command: string, args: object = {}, bytes?: ArrayBufferView): Reply<Value> {
    const { wasm } = this;
    const name = encoder.encode(command);
    const json = encoder.encode(JSON.stringify(args));
    const given = bytes ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength) : new Uint8Array();
    const address = wasm._malloc(name.length + json.length + given.length) >>> 0;
    if (address === 0) throw new Fault({ cause: "the browser has too little memory for this" });
    wasm.HEAPU8.set(name, address);
    wasm.HEAPU8.set(json, address + name.length);
    wasm.HEAPU8.set(given, address + name.length + json.length);
    const parts = wasm._session_call(address, name.length, json.length, given.length) >>> 2;
    wasm._free(address);

    const [jsonAt = 0, jsonSize = 0, bytesAt = 0, bytesSize = 0] = wasm.HEAPU32.subarray(parts, parts + 4);
    const reply: { value: Value; error?: Diagnostic; report: Diagnostic[] } = JSON.parse(
      decoder.decode(wasm.HEAPU8.subarray(jsonAt, jsonAt + jsonSize)),
    );
    if (reply.error) throw new Fault(reply.error);
    return {
      value: reply.value,
      report: reply.report,
      bytes: wasm.HEAPU8.slice(bytesAt, bytesAt + bytesSize),
    };
  }

  /** Runs `attempt` again and again, each time with the files that it asked the shelf for, until it asks for no more. */
  async withFiles<Value>(read: (path: string) => Promise<Bytes>, attempt: () => Value): Promise<Value> {
    const fetched = new Map<string, Bytes | Diagnostic>();
    for (;;) {
      for (const [path, file] of fetched) {
        if (file instanceof Uint8Array) this.call("shelf.put", { path }, file);
        else this.call("shelf.put", { path, fault: file.cause });
      }
      let outcome: () => Value;
      try {
        const value = attempt();
        outcome = () => value;
      } catch (error) {
        outcome = () => {
          throw error;
        };
      }
      const wanted = this.call<string[]>("shelf.take_wanted");
      this.call("shelf.clear");
      if (wanted.length === 0) return outcome();
      await Promise.all(wanted.map(async (path) => fetched.set(path, await read(path).catch(diagnosticOf))));
    }
  }
}
