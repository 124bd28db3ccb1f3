// Values that have fields: a schema's types, components' data and events, map entries and entities.

import { type Atom, misfit } from "./atoms.js";
import type { Fields } from "./types.js";
import { Reader, WireKind, Writer } from "./wire.js";

export interface Field {
  readonly id: number;
  readonly name: string;
  /** A map is a list of entries. */
  readonly shape: "singular" | "option" | "list";
  readonly atom: Atom;
}

const mostNesting = 128;
let nesting = 0;

/** Unlike an assignment, this is right for a name such as `__proto__`. */
export function put(object: Fields, name: string, value: unknown): void {
  if (name === "__proto__")
    Object.defineProperty(object, name, { value, enumerable: true, writable: true, configurable: true });
  else object[name] = value;
}

export function zeroOf({ shape, atom }: Field): unknown {
  if (shape === "singular") return atom.zero();
  return shape === "option" ? null : [];
}

/** One occurrence of a field, or the many of a packed list. Nothing if it is of another wire type. */
function readOccurrence(from: Reader, kind: number, atom: Atom, into: unknown[]): void {
  if (kind === atom.wireKind) into.push(atom.read(from));
  else if (kind !== WireKind.bytes) from.skip(kind);
  else for (const packed = new Reader(from.bytes()); !packed.isEmpty; ) into.push(atom.read(packed));
}

function writeField(to: Writer, { id, shape, atom }: Field, value: unknown, place: string): void {
  if (shape !== "list") {
    if (shape === "singular" || value !== null) atom.write(to.tag(id, atom.wireKind), value, place);
    return;
  }
  if (!Array.isArray(value)) throw misfit(place, "an array", value);
  if (atom.wireKind === WireKind.bytes) {
    for (const [index, item] of value.entries())
      atom.write(to.tag(id, WireKind.bytes), item, `${place}[${index}]`);
  } else if (value.length > 0) {
    const packed = new Writer();
    for (const [index, item] of value.entries()) atom.write(packed, item, `${place}[${index}]`);
    to.tag(id, WireKind.bytes).bytes(packed.done());
  }
}

export class Message implements Atom {
  readonly wireKind = WireKind.bytes;
  private readonly byId = new Map<number, Field>();
  private readonly byName = new Map<string, Field>();

  /** `member` is what an error calls a field. A sparse message has no zeros in place of absent fields. */
  constructor(
    private readonly member = "field",
    private readonly isSparse = false,
  ) {}

  /** Apart from the constructor, since a type may contain itself. */
  define(fields: readonly Field[]): this {
    for (const field of [...fields].sort((a, b) => a.id - b.id)) this.byId.set(field.id, field);
    for (const field of fields) this.byName.set(field.name, field);
    return this;
  }

  field(id: number): Field | undefined {
    return this.byId.get(id);
  }

  zero(): Fields {
    return this.filled({});
  }

  read(from: Reader): Fields {
    return this.decode(from.bytes());
  }

  write(to: Writer, value: unknown, place: string): void {
    if (nesting >= mostNesting) throw new TypeError(`${place} is nested more than ${mostNesting} deep`);
    nesting++;
    try {
      to.bytes(this.encode(value, place));
    } finally {
      nesting--;
    }
  }

  decode(bytes: Uint8Array): Fields {
    return this.filled(this.decodePresent(bytes));
  }

  /** Only the fields that occur. */
  decodePresent(bytes: Uint8Array): Fields {
    const found = new Map<Field, unknown[]>();
    for (const from = new Reader(bytes); !from.isEmpty; ) {
      const [id, kind] = from.tag();
      const field = this.byId.get(id);
      if (!field) {
        from.skip(kind);
        continue;
      }
      const items = found.get(field) ?? [];
      found.set(field, items);
      readOccurrence(from, kind, field.atom, items);
    }
    const fields: Fields = {};
    for (const [field, items] of found)
      put(fields, field.name, field.shape === "list" ? items : (items.at(-1) ?? zeroOf(field)));
    return fields;
  }

  encode(value: unknown, place: string): Uint8Array {
    const given = this.given(value, place);
    const to = new Writer();
    for (const field of this.byId.values()) {
      if (given.has(field)) writeField(to, field, given.get(field), `${place}.${field.name}`);
      else if (!this.isSparse) writeField(to, field, zeroOf(field), place);
    }
    return to.done();
  }

  /** Only the fields that are given, and the ids of those among them that are empty. */
  encodePresent(value: unknown, place: string): { fields: Uint8Array; cleared: number[] } {
    const to = new Writer();
    const cleared: number[] = [];
    for (const [field, item] of this.given(value, place)) {
      const before = to.length;
      writeField(to, field, item, `${place}.${field.name}`);
      if (to.length === before) cleared.push(field.id);
    }
    return { fields: to.done(), cleared };
  }

  private filled(present: Fields): Fields {
    if (this.isSparse) return present;
    const whole: Fields = {};
    for (const [name, field] of this.byName)
      put(whole, name, Object.hasOwn(present, name) ? present[name] : zeroOf(field));
    return whole;
  }

  private given(value: unknown, place: string): Map<Field, unknown> {
    if (typeof value !== "object" || value === null || Symbol.iterator in value)
      throw misfit(place, `an object keyed by ${this.member} name`, value);
    const given = new Map<Field, unknown>();
    for (const [name, item] of Object.entries(value)) {
      const field = this.byName.get(name);
      if (!field) throw new TypeError(`${place} has no ${this.member} ${JSON.stringify(name)}${this.hint()}`);
      if (item !== undefined) given.set(field, item);
    }
    return given;
  }

  private hint(): string {
    const names = [...this.byName.keys()];
    return names.length > 0 && names.length <= 12 ? `; it has ${names.join(", ")}` : "";
  }
}
