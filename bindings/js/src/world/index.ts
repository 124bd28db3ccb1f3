export { type ClientOptions, WorldClient } from "./client.js";
export { type Parting, type Status, WorldError } from "./errors.js";
export type {
  Authority,
  Caller,
  ComponentName,
  Entity,
  EntityId,
  EntityQuery,
  Input,
  Op,
  SeenEntity,
  Untyped,
  Welcome,
} from "./types.js";
