// The values that have no fields: primitives and enums.

import { type Reader, unzigzag, WireKind, type Writer, zigzag } from "./wire.js";

/** How the values of one type travel. `place` names the value in an error. */
export interface Atom {
  readonly wireKind: number;
  zero(): unknown;
  read(from: Reader): unknown;
  write(to: Writer, value: unknown, place: string): void;
}

function described(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "an array" : "an object";
}

export function misfit(place: string, expected: string, value: unknown): TypeError {
  return new TypeError(`${place} must be ${expected}, but is ${described(value)}`);
}

interface Range {
  bits: 32 | 64;
  isSigned: boolean;
}

const int32: Range = { bits: 32, isSigned: true };
export const uint32: Range = { bits: 32, isSigned: false };
export const int64: Range = { bits: 64, isSigned: true };
const uint64: Range = { bits: 64, isSigned: false };

const wrapped = (value: bigint, { bits, isSigned }: Range): bigint =>
  isSigned ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value);

export function wholeNumber(value: unknown, range: Range, place: string): bigint {
  const whole = typeof value === "number" && Number.isSafeInteger(value) ? BigInt(value) : value;
  if (typeof whole === "bigint" && wrapped(whole, range) === whole) return whole;
  const end = 1n << BigInt(range.isSigned ? range.bits - 1 : range.bits);
  const kind = range.bits === 64 ? "a bigint" : "a whole number";
  throw misfit(place, `${kind} from ${range.isSigned ? -end : 0} to ${end - 1n}`, value);
}

/** One way to lay out an integer's bits. */
interface Layout {
  wireKind: number;
  read(from: Reader): bigint;
  write(to: Writer, value: bigint): void;
}

const varint: Layout = {
  wireKind: WireKind.varint,
  read: (from) => from.uint64(),
  write: (to, value) => to.varint(value),
};
const zigzagged: Layout = {
  wireKind: WireKind.varint,
  read: (from) => unzigzag(from.uint64()),
  write: (to, value) => to.varint(zigzag(value)),
};
const fixed32: Layout = {
  wireKind: WireKind.fixed32,
  read: (from) => BigInt(from.fixed(4).getUint32(0, true)),
  write: (to, value) => to.fixed(4).setUint32(0, Number(value), true),
};
const fixed64: Layout = {
  wireKind: WireKind.fixed64,
  read: (from) => from.fixed(8).getBigUint64(0, true),
  write: (to, value) => to.fixed(8).setBigUint64(0, value, true),
};

function integer(layout: Layout, range: Range): Atom {
  const shown = (value: bigint): number | bigint => (range.bits === 32 ? Number(value) : value);
  return {
    wireKind: layout.wireKind,
    zero: () => shown(0n),
    read: (from) => shown(wrapped(layout.read(from), range)),
    write: (to, value, place) => layout.write(to, wholeNumber(value, range, place)),
  };
}

const bool: Atom = {
  wireKind: WireKind.varint,
  zero: () => false,
  read: (from) => from.flag(),
  write(to, value, place) {
    if (typeof value !== "boolean") throw misfit(place, "true or false", value);
    to.flag(value);
  },
};

const float: Atom = {
  wireKind: WireKind.fixed32,
  zero: () => 0,
  read: (from) => from.fixed(4).getFloat32(0, true),
  write(to, value, place) {
    if (typeof value !== "number") throw misfit(place, "a number", value);
    if (Number.isFinite(value) && !Number.isFinite(Math.fround(value)))
      throw misfit(place, "within the range of a float", value);
    to.fixed(4).setFloat32(0, value, true);
  },
};

const double: Atom = {
  wireKind: WireKind.fixed64,
  zero: () => 0,
  read: (from) => from.real(),
  write(to, value, place) {
    if (typeof value !== "number") throw misfit(place, "a number", value);
    to.real(value);
  },
};

const string: Atom = {
  wireKind: WireKind.bytes,
  zero: () => "",
  read: (from) => from.text(),
  write(to, value, place) {
    if (typeof value !== "string") throw misfit(place, "a string", value);
    to.text(value);
  },
};

const bytes: Atom = {
  wireKind: WireKind.bytes,
  zero: () => new Uint8Array(),
  read: (from) => from.bytes().slice(), // A copy, which does not keep its whole frame alive.
  write(to, value, place) {
    if (!(value instanceof Uint8Array)) throw misfit(place, "a Uint8Array", value);
    to.bytes(value);
  },
};

/** By their names in a bundle. */
export const primitives: ReadonlyMap<string, Atom> = new Map([
  ["Bool", bool],
  ["Float", float],
  ["Double", double],
  ["String", string],
  ["Bytes", bytes],
  ["Int32", integer(varint, int32)],
  ["Int64", integer(varint, int64)],
  ["Uint32", integer(varint, uint32)],
  ["Uint64", integer(varint, uint64)],
  ["Sint32", integer(zigzagged, int32)],
  ["Sint64", integer(zigzagged, int64)],
  ["Fixed32", integer(fixed32, uint32)],
  ["Fixed64", integer(fixed64, uint64)],
  ["Sfixed32", integer(fixed32, int32)],
  ["Sfixed64", integer(fixed64, int64)],
  ["EntityId", integer(varint, int64)],
]);

/** A number that the enum does not name, as one from an older schema, is read as that number. */
export function enumeration(values: readonly { name: string; value: number }[]): Atom {
  const numbers = new Map(values.map(({ name, value }) => [name, value]));
  const names = new Map(values.map(({ name, value }) => [value, name]));
  return {
    wireKind: WireKind.varint,
    zero: () => names.get(0) ?? values[0]?.name ?? 0,
    read(from) {
      const number = from.number();
      return names.get(number) ?? number;
    },
    write(to, value, place) {
      const number = typeof value === "string" ? numbers.get(value) : value;
      if (typeof number !== "number") throw misfit(place, `one of ${[...numbers.keys()].join(", ")}`, value);
      to.varint(wholeNumber(number, uint32, place));
    },
  };
}
