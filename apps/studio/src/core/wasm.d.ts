declare module "troupe-core/studio.mjs" {
  export interface Wasm {
    HEAPU8: Uint8Array<ArrayBuffer>;
    HEAPU32: Uint32Array;
    _malloc(size: number): number;
    _free(address: number): void;
    _studio_call(request: number, commandSize: number, argumentsSize: number, bytesSize: number): number;
  }
  export default function instantiate(options: {
    wasmBinary: ArrayBuffer;
    locateFile(): string;
  }): Promise<Wasm>;
}
