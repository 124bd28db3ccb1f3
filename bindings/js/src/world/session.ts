import type { Codec } from "./codec.js";
import type { Connection } from "./connection.js";
import { messageOf, WorldError } from "./errors.js";
import { type CommandRequest, messages, type Response } from "./protocol.js";
import type { Caller, EntityId, Fields, Welcome } from "./types.js";
import type { Writer } from "./wire.js";

export type Handler = (request: Fields, entity: EntityId, caller: Caller) => unknown;

/** By `commandPath`. */
export type Handlers = ReadonlyMap<string, Handler>;

export const commandPath = (component: string, command: string): string => `${component}.${command}`;

const mostRequestId = 0xffff_ffff;
const longestReason = 4096;

/** One stay in a world: its schema, and the requests that are open in both directions. */
export class Session {
  private readonly waiting = new Map<number, (outcome: Response | WorldError) => void>();
  private lastRequest = 0;

  constructor(
    readonly connection: Connection,
    readonly welcome: Welcome,
    readonly codec: Codec,
  ) {}

  ask(write: (request: number) => Writer): Promise<Response> {
    this.lastRequest = (this.lastRequest % mostRequestId) + 1;
    this.connection.send(write(this.lastRequest));
    return new Promise((resolve, reject) => {
      this.waiting.set(this.lastRequest, (outcome) =>
        outcome instanceof WorldError ? reject(outcome) : resolve(outcome),
      );
    });
  }

  settle(response: Response): void {
    const { request, status, message } = response;
    this.waiting.get(request)?.(status === "success" ? response : new WorldError(status, message || status));
    this.waiting.delete(request);
  }

  /** Whatever goes wrong is the caller's to hear. */
  async answer(asked: CommandRequest, handlers: Handlers): Promise<void> {
    try {
      const component = this.codec.componentWithId(asked.component);
      const command = component?.commands.find(({ index }) => index === asked.command);
      if (!component || !command) throw new Error("the schema has no such command");
      const path = commandPath(component.name, command.name);
      const handler = handlers.get(path);
      if (!handler) throw new Error(`worker ${this.welcome.worker} does not handle ${path}`);
      const response = await handler(command.request.decode(asked.payload), asked.entity, asked.caller);
      this.connection.send(messages.answer(asked.request, command.response.encode(response ?? {}, path)));
    } catch (error) {
      this.connection.send(messages.refusal(asked.request, messageOf(error).slice(0, longestReason)));
    }
  }

  abandon(reason: string): void {
    for (const settle of this.waiting.values()) settle(new WorldError("connectionLost", reason));
    this.waiting.clear();
  }
}
