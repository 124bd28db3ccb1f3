// A schema's bundle, made ready to read and write values.

import { type Atom, enumeration, primitives } from "./atoms.js";
import { type Field, Message, put, zeroOf } from "./messages.js";
import type { Update } from "./protocol.js";
import type { Fields } from "./types.js";

interface Reference {
  primitive?: string;
  enum?: string;
  type?: string;
}

interface FieldDefinition {
  name: string;
  fieldId: number;
  singularType?: { type: Reference };
  optionType?: { innerType: Reference };
  listType?: { innerType: Reference };
  mapType?: { keyType: Reference; valueType: Reference };
}

interface ComponentDefinition {
  qualifiedName: string;
  componentId: number;
  dataDefinition: string;
  fields: FieldDefinition[];
  events: { name: string; type: string; eventIndex: number }[];
  commands: { name: string; requestType: string; responseType: string; commandIndex: number }[];
}

export interface Bundle {
  schemaFiles: {
    enums: { qualifiedName: string; values: { name: string; value: number }[] }[];
    types: { qualifiedName: string; fields: FieldDefinition[] }[];
    components: ComponentDefinition[];
  }[];
}

export interface Command {
  readonly index: number;
  readonly name: string;
  readonly request: Message;
  readonly response: Message;
}

function found<Value>(value: Value | undefined, missing: string): Value {
  if (value === undefined) throw new TypeError(`the world's schema has no ${missing}`);
  return value;
}

export class Component {
  constructor(
    readonly id: number,
    readonly name: string,
    readonly data: Message,
    private readonly events: Message,
    readonly commands: readonly Command[],
  ) {}

  command(name: string): Command {
    const command = this.commands.find((command) => command.name === name);
    return found(command, `command ${JSON.stringify(name)} in ${this.name}`);
  }

  encodeUpdate(fields: unknown, events: unknown): Update {
    return { ...this.data.encodePresent(fields, this.name), events: this.events.encode(events, this.name) };
  }

  decodeUpdate(update: Update): { fields: Fields; events: Record<string, Fields[]> } {
    const fields = this.data.decodePresent(update.fields);
    for (const id of update.cleared) {
      const field = this.data.field(id);
      if (field && !Object.hasOwn(fields, field.name)) put(fields, field.name, zeroOf(field));
    }
    return { fields, events: this.events.decode(update.events) as Record<string, Fields[]> };
  }
}

export class Codec {
  readonly entity = new Message("component", true);
  private readonly enums = new Map<string, Atom>();
  private readonly types = new Map<string, Message>();
  private readonly byName = new Map<string, Component>();
  private readonly byId = new Map<number, Component>();

  constructor({ schemaFiles }: Bundle) {
    for (const { qualifiedName, values } of schemaFiles.flatMap((file) => file.enums))
      this.enums.set(qualifiedName, enumeration(values));

    const types = schemaFiles.flatMap((file) => file.types);
    for (const { qualifiedName } of types) this.types.set(qualifiedName, new Message());
    for (const { qualifiedName, fields } of types) this.type(qualifiedName).define(this.fieldsOf(fields));

    const components = schemaFiles.flatMap((file) => file.components).map((each) => this.componentOf(each));
    for (const component of components) {
      this.byName.set(component.name, component);
      this.byId.set(component.id, component);
    }
    this.entity.define(components.map(({ id, name, data }) => ({ id, name, shape: "singular", atom: data })));
  }

  type(name: string): Message {
    return found(this.types.get(name), `type ${name}`);
  }

  component(name: string): Component {
    return found(this.byName.get(name), `component ${JSON.stringify(name)}`);
  }

  componentWithId(id: number): Component | undefined {
    return this.byId.get(id);
  }

  private atomOf(reference: Reference | undefined): Atom {
    if (reference?.type) return this.type(reference.type);
    if (reference?.enum) return found(this.enums.get(reference.enum), `enum ${reference.enum}`);
    if (reference?.primitive === "Entity") return this.entity;
    return found(primitives.get(reference?.primitive ?? ""), `primitive ${reference?.primitive}`);
  }

  private fieldsOf(definitions: FieldDefinition[]): Field[] {
    return definitions.map(({ name, fieldId: id, singularType, optionType, listType, mapType }) => {
      if (optionType) return { id, name, shape: "option", atom: this.atomOf(optionType.innerType) };
      if (listType) return { id, name, shape: "list", atom: this.atomOf(listType.innerType) };
      if (!mapType) return { id, name, shape: "singular", atom: this.atomOf(singularType?.type) };
      const entry = new Message().define([
        { id: 1, name: "key", shape: "singular", atom: this.atomOf(mapType.keyType) },
        { id: 2, name: "value", shape: "singular", atom: this.atomOf(mapType.valueType) },
      ]);
      return { id, name, shape: "list", atom: entry };
    });
  }

  private componentOf(definition: ComponentDefinition): Component {
    const { qualifiedName, componentId, dataDefinition, fields } = definition;
    const data = dataDefinition ? this.type(dataDefinition) : new Message().define(this.fieldsOf(fields));
    const events = new Message("event", true).define(
      definition.events.map(({ name, type, eventIndex }) => ({
        id: eventIndex,
        name,
        shape: "list",
        atom: this.type(type),
      })),
    );
    const commands = definition.commands.map(({ name, requestType, responseType, commandIndex }) => ({
      index: commandIndex,
      name,
      request: this.type(requestType),
      response: this.type(responseType),
    }));
    return new Component(componentId, qualifiedName, data, events, commands);
  }
}
