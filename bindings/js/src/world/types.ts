import type { Parting } from "./errors.js";

export type EntityId = bigint;

/** A value of one of the schema's types, keyed by field name. */
export type Fields = Record<string, unknown>;

/** One member of the `Components` that `troupe schema --typescript` writes. */
export interface ComponentTypes {
  data: object;
  events: object;
  commands: object;
}

export type Schema<C> = Record<keyof C, ComponentTypes>;

/** Stands for `Components` in a worker that has no generated types. */
export type Untyped = Record<
  string,
  {
    data: Fields;
    events: Record<string, Fields>;
    commands: Record<string, { request: Fields; response: Fields }>;
  }
>;

export type ComponentName<C> = keyof C & string;
export type CommandName<T extends ComponentTypes> = keyof T["commands"] & string;
export type RequestOf<Command> = Command extends { request: infer Request } ? Request : never;
export type ResponseOf<Command> = Command extends { response: infer Response } ? Response : never;

/** A value as it may be written: any field may be left out, and a 64-bit integer may be a number. */
export type Input<T> = T extends bigint
  ? bigint | number
  : T extends Uint8Array
    ? T
    : T extends readonly (infer Item)[]
      ? readonly Input<Item>[]
      : T extends object
        ? { readonly [Name in keyof T]?: Input<T[Name]> }
        : T;

/** Each kind of event that happened, oldest first. */
export type Events<T extends ComponentTypes> = { [Name in keyof T["events"]]?: T["events"][Name][] };

/** Components' data, by qualified name. */
export type Entity<C extends Schema<C> = Untyped> = { [Name in keyof C]?: C[Name]["data"] };

export type Authority = "none" | "authoritative" | "lossImminent";

/** A component's data is replaced when it changes, and never altered, so a value that you keep stays as it was. */
export interface SeenEntity<C extends Schema<C> = Untyped> {
  readonly id: EntityId;
  readonly components: Readonly<Entity<C>>;
  /** Only of the components that this worker may write. */
  readonly authority: ReadonlyMap<ComponentName<C>, Exclude<Authority, "none">>;
}

export interface Welcome {
  readonly worker: string;
  /** The worker's own system entity. */
  readonly entity: EntityId;
  readonly attributes: readonly string[];
  /** Of the positions that others write. */
  readonly precisionM: number;
  readonly tickMs: number;
}

/** Anyone may send a command, so its handler must decide whom to obey. */
export interface Caller {
  readonly worker: string;
  readonly attributes: readonly string[];
}

type Triple = Record<"x" | "y" | "z", number>;

/** Set exactly one member. */
interface EntityConstraint {
  sphere_constraint: { center: Triple; radius: number } | null;
  cylinder_constraint: { center: Triple; radius: number } | null;
  box_constraint: { center: Triple; edge_length: Triple } | null;
  entity_id_constraint: EntityId | null;
  component_constraint: number | null;
  and_constraint: EntityConstraint[];
  or_constraint: EntityConstraint[];
  not_constraint: EntityConstraint | null;
}

/** A `troupe.EntityQuery`. With no `result_component_id`, the answer has every component. */
export type EntityQuery = Input<{
  constraint: EntityConstraint;
  count_only: boolean;
  result_component_id: number[];
}>;

type ComponentOp<Name, T extends ComponentTypes> = { entity: EntityId; component: Name } & (
  | { kind: "addComponent"; data: T["data"] }
  | { kind: "removeComponent" }
  | { kind: "authority"; authority: Authority }
  | { kind: "update"; fields: Partial<T["data"]>; events: Events<T> }
);

export type Op<C extends Schema<C> = Untyped> =
  | { kind: "connect"; welcome: Welcome }
  /** The ops just before it have emptied the view. */
  | { kind: "disconnect"; code: Parting; reason: string; willRetry: boolean }
  /** The world time of what follows, in microseconds. */
  | { kind: "tick"; time: number }
  /** Why something that had no promise was refused. */
  | { kind: "complaint"; reason: string }
  /**
   * A cluster had a fault. The view has the entity's true state again, unless it is about to leave, but some of its
   * events, or of this worker's `send`s to it, may have been lost.
   */
  | { kind: "gap"; entity: EntityId }
  | { kind: "addEntity"; entity: EntityId }
  | { kind: "removeEntity"; entity: EntityId }
  | { [Name in ComponentName<C>]: ComponentOp<Name, C[Name]> }[ComponentName<C>];
