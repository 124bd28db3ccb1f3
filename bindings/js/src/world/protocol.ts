// The bytes of docs/world-protocol.md.

import { int64, wholeNumber } from "./atoms.js";
import type { Parting, Status } from "./errors.js";
import type { Authority, Caller, EntityId, Welcome } from "./types.js";
import { Reader, Writer } from "./wire.js";

const version = 1;
export const mostFrameBytes = 1 << 20;

export interface Update {
  fields: Uint8Array;
  cleared: number[];
  events: Uint8Array;
}

/** One component of one entity. */
export interface Target {
  entity: EntityId;
  component: number;
}

/** In units of the world's precision. */
export interface Quanta {
  entity: EntityId;
  x: number;
  y: number;
  z: number;
}

export interface Response {
  kind: "response";
  request: number;
  status: Status | "success";
  message: string;
  number: bigint;
  payload: Uint8Array;
  entities: { id: EntityId; components: Uint8Array }[];
}

export interface CommandRequest extends Target {
  kind: "commandRequest";
  request: number;
  command: number;
  timeLeft: number;
  caller: Caller;
  payload: Uint8Array;
}

export type ViewMessage =
  | { kind: "addEntity" | "removeEntity"; entity: EntityId }
  | ({ kind: "addComponent"; data: Uint8Array } & Target)
  | ({ kind: "removeComponent" } & Target)
  | ({ kind: "authority"; authority: Authority } & Target)
  | ({ kind: "update"; update: Update } & Target)
  | { kind: "place"; at: Quanta }
  | { kind: "moves"; steps: Quanta[] };

/** What a connection passes on, in order. */
export type WorldMessage =
  | ViewMessage
  | Response
  | CommandRequest
  | { kind: "tick"; time: number }
  | { kind: "complaint"; reason: string }
  | { kind: "gap"; entity: EntityId };

export type ServerMessage =
  | WorldMessage
  | { kind: "welcome"; version: number; welcome: Welcome; time: number }
  | { kind: "disconnect"; code: Parting; reason: string }
  | { kind: "criticalSection"; isOpen: boolean }
  | { kind: "pong"; sentAt: number; time: number }
  | { kind: "schemaPart"; bytes: Uint8Array }
  | { kind: "otherNodes"; urls: string[] };

const authorities = ["none", "authoritative", "lossImminent"] as const;
const statuses = [
  undefined,
  "success",
  "timeout",
  "notFound",
  "authorityLost",
  "permissionDenied",
  "applicationError",
  "internalError",
] as const;
const partings = [
  undefined,
  "connectionLost",
  "shutdown",
  "tooSlow",
  "full",
  "refused",
  "kicked",
  "replaced",
  "badMessage",
  "flooding",
] as const;

function oneOf<Item>(items: readonly (Item | undefined)[], from: Reader, what: string): Item {
  const number = from.number();
  const item = items[number];
  if (item === undefined) throw new RangeError(`${number} is no ${what}`);
  return item;
}

const readTarget = (from: Reader): Target => ({ entity: from.uint64(), component: from.number() });
const readTexts = (from: Reader): string[] => from.list(() => from.text());

function readQuanta(from: Reader): Quanta {
  return { entity: from.uint64(), x: from.signed(), y: from.signed(), z: from.signed() };
}

function readSteps(from: Reader): Quanta[] {
  const steps: Quanta[] = [];
  while (!from.isEmpty) steps.push(readQuanta(from));
  return steps;
}

/** By kind. Each relies on an object's members being worked out in the order that they are written. */
const readers: readonly (((from: Reader) => ServerMessage) | undefined)[] = [
  undefined,
  (from) => ({
    kind: "welcome",
    version: from.number(),
    welcome: {
      worker: from.text(),
      entity: from.uint64(),
      attributes: readTexts(from),
      precisionM: from.real(),
      tickMs: from.number() / 1000,
    },
    time: from.number(),
  }),
  (from) => ({ kind: "disconnect", code: oneOf(partings, from, "reason to part"), reason: from.text() }),
  (from) => ({ kind: "tick", time: from.number() }),
  (from) => ({ kind: "criticalSection", isOpen: from.flag() }),
  (from) => ({ kind: "addEntity", entity: from.uint64() }),
  (from) => ({ kind: "removeEntity", entity: from.uint64() }),
  (from) => ({ kind: "addComponent", ...readTarget(from), data: from.bytes() }),
  (from) => ({ kind: "removeComponent", ...readTarget(from) }),
  (from) => ({ kind: "authority", ...readTarget(from), authority: oneOf(authorities, from, "authority") }),
  (from) => ({
    kind: "update",
    ...readTarget(from),
    update: { fields: from.bytes(), cleared: from.list(() => from.number()), events: from.bytes() },
  }),
  (from) => ({
    kind: "commandRequest",
    request: from.number(),
    ...readTarget(from),
    command: from.number(),
    timeLeft: from.number(),
    caller: { worker: from.text(), attributes: readTexts(from) },
    payload: from.bytes(),
  }),
  (from) => ({
    kind: "response",
    request: from.number(),
    status: oneOf(statuses, from, "status"),
    message: from.text(),
    number: from.uint64(),
    payload: from.bytes(),
    entities: from.list(() => ({ id: from.uint64(), components: from.bytes() })),
  }),
  (from) => ({ kind: "complaint", reason: from.text() }),
  (from) => ({ kind: "gap", entity: from.uint64() }),
  (from) => ({ kind: "pong", sentAt: from.real(), time: from.number() }),
  (from) => ({ kind: "schemaPart", bytes: from.bytes() }),
  (from) => ({ kind: "place", at: readQuanta(from) }),
  (from) => ({ kind: "moves", steps: readSteps(new Reader(from.bytes())) }),
  (from) => ({ kind: "otherNodes", urls: readTexts(from) }),
];

export function readMessage(from: Reader): ServerMessage {
  return oneOf(readers, from, "kind of message")(from);
}

const begin = (kind: number): Writer => new Writer().varint(kind);
const idOf = (entity: EntityId): bigint => wholeNumber(entity, int64, "an entity's id");

function beginAt(kind: number, request: number, { entity, component }: Target): Writer {
  return begin(kind).varint(request).varint(idOf(entity)).varint(component);
}

/** What a worker sends. A `request` of 0 asks for no Response. */
export const messages = {
  hello: (token: string, wantsExactPositions: boolean) =>
    begin(1).varint(version).text(token).flag(wantsExactPositions).flag(true),
  ping: (sentAt: number) => begin(2).real(sentAt),
  update(request: number, target: Target, { fields, cleared, events }: Update, isQuiet: boolean) {
    const to = beginAt(3, request, target).bytes(fields).varint(cleared.length);
    for (const id of cleared) to.varint(id);
    return to.bytes(events).flag(isQuiet);
  },
  addComponent: (request: number, target: Target, data: Uint8Array) =>
    beginAt(4, request, target).bytes(data),
  removeComponent: (request: number, target: Target) => beginAt(5, request, target),
  command: (request: number, target: Target, command: number, timeout: number, payload: Uint8Array) =>
    beginAt(6, request, target).varint(command).varint(timeout).bytes(payload),
  answer: (request: number, payload: Uint8Array) => begin(7).varint(request).flag(false).bytes(payload),
  refusal: (request: number, reason: string) => begin(7).varint(request).flag(true).text(reason),
  reserve: (request: number, count: bigint) => begin(8).varint(request).varint(count),
  create: (request: number, entity: EntityId, components: Uint8Array) =>
    begin(9).varint(request).varint(idOf(entity)).bytes(components),
  delete: (request: number, entity: EntityId) => begin(10).varint(request).varint(idOf(entity)),
  query: (request: number, query: Uint8Array) => begin(11).varint(request).bytes(query),
  release: ({ entity, component }: Target) => begin(12).varint(idOf(entity)).varint(component),
};
