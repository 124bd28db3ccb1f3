import type { Bytes, Reply } from "../core/core";
import type { Diagnostic } from "../core/diagnostic";

export type Outcome<Value> = { value: Value } | { fault: Diagnostic };

export type ToWorker =
  | { type: "request"; id: number; command: string; args: object; bytes?: Bytes }
  | { type: "file"; id: number; outcome: Outcome<Bytes> };

export type FromWorker =
  | { type: "reply"; id: number; outcome: Outcome<Reply<unknown>> }
  | { type: "read"; id: number; path: string };
