// Protobuf's wire form, with no schema.

export const WireKind = { varint: 0, fixed64: 1, bytes: 2, fixed32: 5 } as const;

const mostVarintBytes = 10;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const zigzag = (value: bigint): bigint => (value << 1n) ^ (value >> 63n);
export const unzigzag = (value: bigint): bigint => (value >> 1n) ^ -(value & 1n);

export function joined(parts: readonly Uint8Array[]): Uint8Array {
  const out = new Writer();
  for (const part of parts) out.raw(part);
  return out.done();
}

export class Writer {
  private buffer = new Uint8Array(64);
  private size = 0;

  get length(): number {
    return this.size;
  }

  /** A negative value is written as its 64-bit two's complement. */
  varint(value: number | bigint): this {
    let rest = BigInt.asUintN(64, BigInt(value));
    this.makeRoom(mostVarintBytes);
    for (; rest >= 0x80n; rest >>= 7n) this.buffer[this.size++] = Number(rest & 0x7fn) | 0x80;
    this.buffer[this.size++] = Number(rest);
    return this;
  }

  flag(value: boolean): this {
    return this.varint(value ? 1 : 0);
  }

  tag(id: number, kind: number): this {
    return this.varint(id * 8 + kind);
  }

  /** The next bytes, to be filled in at once. */
  fixed(size: 4 | 8): DataView {
    this.makeRoom(size);
    this.size += size;
    return new DataView(this.buffer.buffer, this.size - size, size);
  }

  real(value: number): this {
    this.fixed(8).setFloat64(0, value, true);
    return this;
  }

  raw(bytes: Uint8Array): this {
    this.makeRoom(bytes.length);
    this.buffer.set(bytes, this.size);
    this.size += bytes.length;
    return this;
  }

  /** Its length, then itself. */
  bytes(bytes: Uint8Array): this {
    return this.varint(bytes.length).raw(bytes);
  }

  text(text: string): this {
    return this.bytes(encoder.encode(text));
  }

  done(): Uint8Array {
    return this.buffer.subarray(0, this.size);
  }

  private makeRoom(size: number): void {
    if (this.size + size <= this.buffer.length) return;
    const larger = new Uint8Array(2 * (this.size + size));
    larger.set(this.buffer);
    this.buffer = larger;
  }
}

/** Takes from the front of some bytes, and throws if they run out. */
export class Reader {
  private at = 0;

  constructor(private readonly buffer: Uint8Array) {}

  get isEmpty(): boolean {
    return this.at >= this.buffer.length;
  }

  /** A varint that is exact up to 2^53. */
  number(): number {
    let value = 0;
    for (let count = 0, scale = 1; count < mostVarintBytes; count++, scale *= 0x80) {
      const byte = this.buffer[this.at++];
      if (byte === undefined) break;
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    throw new RangeError("a number is cut short or too long");
  }

  /** The same in the zigzag form. */
  signed(): number {
    const value = this.number();
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  uint64(): bigint {
    const start = this.at;
    const small = this.number();
    if (Number.isSafeInteger(small)) return BigInt(small);
    const bytes = this.buffer.subarray(start, this.at);
    const large = bytes.reduceRight((high, byte) => (high << 7n) | BigInt(byte & 0x7f), 0n);
    return BigInt.asUintN(64, large);
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  tag(): [id: number, kind: number] {
    const tag = this.number();
    return [Math.floor(tag / 8), tag % 8];
  }

  fixed(size: 4 | 8): DataView {
    const bytes = this.take(size);
    return new DataView(bytes.buffer, bytes.byteOffset, size);
  }

  real(): number {
    return this.fixed(8).getFloat64(0, true);
  }

  bytes(): Uint8Array {
    return this.take(this.number());
  }

  text(): string {
    return decoder.decode(this.bytes());
  }

  list<Item>(readItem: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.number(); left > 0; left--) items.push(readItem());
    return items;
  }

  /** Passes over a field's content. */
  skip(kind: number): void {
    if (kind === WireKind.varint) this.number();
    else if (kind === WireKind.fixed64) this.take(8);
    else if (kind === WireKind.bytes) this.bytes();
    else if (kind === WireKind.fixed32) this.take(4);
    else throw new RangeError(`${kind} is no wire type`);
  }

  private take(size: number): Uint8Array {
    if (size > this.buffer.length - this.at) throw new RangeError("a value is cut short");
    this.at += size;
    return this.buffer.subarray(this.at - size, this.at);
  }
}
