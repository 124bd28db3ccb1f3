// Values of every type in a bundle, each as the client has it and as Troupe's JSON spells it.

const same = (value) => ({ value, json: JSON.stringify(value) });
const long = (value) => ({ value, json: String(value) });
const real = (value) => (Number.isFinite(value) ? same(value) : { value, json: `"${value}"` });
const endless = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, Number.NaN];

const int32 = [0, 1, -1, 300, 2 ** 31 - 1, -(2 ** 31)].map(same);
const uint32 = [0, 127, 128, 2 ** 31, 2 ** 32 - 1].map(same);
const int64 = [0n, -1n, 2n ** 53n + 1n, 2n ** 63n - 1n, -(2n ** 63n)].map(long);
const uint64 = [0n, 2n ** 32n, 2n ** 53n + 1n, 2n ** 63n, 2n ** 64n - 1n].map(long);

const primitives = {
  Bool: [false, true].map(same),
  Float: [0, 1.5, -0.15625, 65536, ...endless].map(real),
  Double: [0, 0.1, -1e300, 5e-324, ...endless].map(real),
  String: ["", 'a "b"\n', "\ufeffmarked", "é\0🎭", "long ".repeat(40)].map(same),
  Bytes: [[], [0], [255, 128, 0, 1]].map((bytes) => ({
    value: Uint8Array.from(bytes),
    json: `"${Buffer.from(bytes).toString("base64")}"`,
  })),
  EntityId: int64.map(({ value }) => ({ value, json: `"${value}"` })),
  Entity: [{}, { "improbable.Metadata": { entity_type: "inner" }, "improbable.Persistence": {} }].map(same),
  ...{ Int32: int32, Sint32: int32, Sfixed32: int32, Uint32: uint32, Fixed32: uint32 },
  ...{ Int64: int64, Sint64: int64, Sfixed64: int64, Uint64: uint64, Fixed64: uint64 },
};

const deepest = 3;

function list(items) {
  return { value: items.map(({ value }) => value), json: `[${items.map(({ json }) => json)}]` };
}

export function object(members) {
  return {
    value: Object.fromEntries(members.map(([name, { value }]) => [name, value])),
    json: `{${members.map(([name, { json }]) => `"${name}":${json}`)}}`,
  };
}

export class Sampler {
  state = 1;

  constructor({ schemaFiles }) {
    const definitions = schemaFiles.flatMap((file) => [...file.enums, ...file.types]);
    this.definitions = new Map(definitions.map((each) => [each.qualifiedName, each]));
  }

  pick(items) {
    this.state = (this.state * 48271) % 0x7fffffff;
    return items[this.state % items.length];
  }

  /** Of a component's data. */
  data({ dataDefinition, fields }) {
    return this.fields(dataDefinition ? this.definitions.get(dataDefinition).fields : fields, 0);
  }

  fields(fields, depth) {
    return object(fields.map((field) => [field.name, this.field(field, depth + 1)]));
  }

  field({ singularType, optionType, listType, mapType }, depth) {
    if (singularType) return this.atom(singularType.type, depth);
    const some = (counts, make) => Array.from({ length: depth > deepest ? 0 : this.pick(counts) }, make);
    if (listType) return list(some([0, 1, 3], () => this.atom(listType.innerType, depth)));
    if (optionType) {
      const { value, json } = list(some([0, 1, 1], () => this.atom(optionType.innerType, depth)));
      return { value: value[0] ?? null, json };
    }
    const keys = new Map(
      some([0, 1, 3], () => this.atom(mapType.keyType, depth)).map((key) => [key.json, key]),
    );
    return list(
      [...keys.values()].map((key) =>
        object([
          ["key", key],
          ["value", this.atom(mapType.valueType, depth)],
        ]),
      ),
    );
  }

  atom(type, depth) {
    if (type.primitive) return this.pick(primitives[type.primitive]);
    if (type.enum) return same(this.pick(this.definitions.get(type.enum).values).name);
    return this.fields(this.definitions.get(type.type).fields, depth);
  }
}
