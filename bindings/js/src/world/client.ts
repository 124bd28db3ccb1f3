import { download, upload } from "./assets.js";
import { misfit, uint32, wholeNumber } from "./atoms.js";
import { WorldError } from "./errors.js";
import { baseOf } from "./itinerary.js";
import { type ClientOptions, Link } from "./link.js";
import { messages, type WorldMessage } from "./protocol.js";
import { commandPath, type Handler, type Session } from "./session.js";
import type {
  Caller,
  CommandName,
  ComponentName,
  Entity,
  EntityId,
  EntityQuery,
  Events,
  Input,
  Op,
  RequestOf,
  ResponseOf,
  Schema,
  SeenEntity,
  Untyped,
  Welcome,
} from "./types.js";
import { View } from "./view.js";

export type { ClientOptions };

const longestTimeoutMs = 300_000;

/** A worker's connection to a world. `C` is the `Components` that `troupe schema --typescript` writes. */
export class WorldClient<C extends Schema<C> = Untyped> {
  readonly #link: Link;
  readonly #view = new View();
  readonly #listeners = new Set<(ops: readonly Op<C>[]) => void>();
  readonly #handlers = new Map<string, Handler>();
  readonly #untold: Op[][] = [];

  /** `address` is the one that `troupe serve` prints. Nothing happens until `connect`. */
  constructor(address: string | URL, options: ClientOptions) {
    this.#link = new Link(baseOf(address), options, {
      began: ({ welcome }) => this.#tell([{ kind: "connect", welcome }]),
      heard: (heard, session) => this.#hear(heard, session),
      ended: (code, reason, willRetry) => {
        const ops: Op[] = [];
        this.#view.clear(ops);
        this.#tell([...ops, { kind: "disconnect", code, reason, willRetry }]);
      },
    });
  }

  /**
   * Fails if the first attempt does, and then each other node that it has heard of. From then on, a connection that is
   * lost is made again.
   */
  connect(): Promise<void> {
    return this.#link.open();
  }

  close(): void {
    this.#link.close();
  }

  /** Ends the connection as if it were lost, so that a new one is made. */
  reconnect(): void {
    this.#link.session?.connection.end("connectionLost", "the connection is being made again");
  }

  /** Where to ask for HTTP routes: the node that this worker is connected to, or was last. It ends in a slash. */
  get address(): string {
    return this.#link.address;
  }

  /** Who this worker is. Undefined while it is not connected. */
  get welcome(): Welcome | undefined {
    return this.#link.session?.welcome;
  }

  /** What this worker sees. It is empty while there is no connection. */
  get view(): ReadonlyMap<EntityId, SeenEntity<C>> {
    return this.#view.entities as ReadonlyMap<EntityId, unknown> as ReadonlyMap<EntityId, SeenEntity<C>>;
  }

  /** World time, in whole microseconds since 1970. It does not run backwards unless the world's clock is set back. */
  now(): number {
    return this.#link.clock.now();
  }

  /** Each list holds whole critical sections, and `view` already shows it. Returns what ends the listening. */
  onOps(listener: (ops: readonly Op<C>[]) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Answers a command wherever this worker has authority. What `handler` throws is a refusal. */
  onCommand<Name extends ComponentName<C>, Command extends CommandName<C[Name]>>(
    component: Name,
    command: Command,
    handler: (
      request: RequestOf<C[Name]["commands"][Command]>,
      entity: EntityId,
      caller: Caller,
    ) =>
      | Input<ResponseOf<C[Name]["commands"][Command]>>
      | Promise<Input<ResponseOf<C[Name]["commands"][Command]>>>,
  ): void {
    this.#handlers.set(commandPath(component, command), handler as Handler);
  }

  /** Replaces the fields that are given, and waits for the world to accept that. */
  async update<Name extends ComponentName<C>>(
    entity: EntityId,
    component: Name,
    fields: Input<C[Name]["data"]>,
    { events }: { events?: Input<Events<C[Name]>> } = {},
  ): Promise<void> {
    const { session, type, target } = this.#aim(entity, component);
    const update = type.encodeUpdate(fields, events ?? {});
    await session.ask((request) => messages.update(request, target, update, false));
  }

  /**
   * The same with no answer, for what changes often. Without authority it does nothing. A quiet one is in `view` at
   * once, and does not come back as an op.
   */
  send<Name extends ComponentName<C>>(
    entity: EntityId,
    component: Name,
    fields: Input<C[Name]["data"]>,
    { events, quiet = false }: { events?: Input<Events<C[Name]>>; quiet?: boolean } = {},
  ): void {
    if (!this.#link.session) return;
    const { session, type, target } = this.#aim(entity, component);
    const update = type.encodeUpdate(fields, events ?? {});
    session.connection.send(messages.update(0, target, update, quiet));
    if (quiet) this.#view.applyOwn(BigInt(entity), component, type.decodeUpdate(update).fields);
  }

  async addComponent<Name extends ComponentName<C>>(
    entity: EntityId,
    component: Name,
    data: Input<C[Name]["data"]>,
  ): Promise<void> {
    const { session, type, target } = this.#aim(entity, component);
    await session.ask((request) => messages.addComponent(request, target, type.data.encode(data, component)));
  }

  async removeComponent(entity: EntityId, component: ComponentName<C>): Promise<void> {
    const { session, target } = this.#aim(entity, component);
    await session.ask((request) => messages.removeComponent(request, target));
  }

  /** After `lossImminent`, hands the component over without waiting for the warning to end. */
  release(entity: EntityId, component: ComponentName<C>): void {
    if (!this.#link.session) return;
    const { session, target } = this.#aim(entity, component);
    session.connection.send(messages.release(target));
  }

  /** Asks whichever worker has authority over the component. */
  async command<Name extends ComponentName<C>, Command extends CommandName<C[Name]>>(
    entity: EntityId,
    component: Name,
    command: Command,
    request: Input<RequestOf<C[Name]["commands"][Command]>>,
    { timeoutMs = 5000 } = {},
  ): Promise<ResponseOf<C[Name]["commands"][Command]>> {
    if (!(timeoutMs > 0 && timeoutMs <= longestTimeoutMs))
      throw misfit("timeoutMs", `above 0 and at most ${longestTimeoutMs}`, timeoutMs);
    const { session, type, target } = this.#aim(entity, component);
    const called = type.command(command);
    const payload = called.request.encode(request, commandPath(component, command));
    const timeout = Math.ceil(timeoutMs * 1000);
    const answer = await session.ask((id) => messages.command(id, target, called.index, timeout, payload));
    return called.response.decode(answer.payload) as ResponseOf<C[Name]["commands"][Command]>;
  }

  /** The first of `count` ids in a row. A `create` with one of them can be tried again without making two. */
  async reserve(count = 1): Promise<EntityId> {
    const whole = wholeNumber(count, uint32, "the count of ids");
    return (await this.#session().ask((request) => messages.reserve(request, whole))).number;
  }

  /** It needs a Position and an EntityAcl. */
  async create(entity: Input<Entity<C>>, reservedId: EntityId = 0n): Promise<EntityId> {
    const session = this.#session();
    const components = session.codec.entity.encode(entity, "entity");
    return (await session.ask((request) => messages.create(request, reservedId, components))).number;
  }

  async delete(entity: EntityId): Promise<void> {
    await this.#session().ask((request) => messages.delete(request, entity));
  }

  /** Looks once, beyond the view too. */
  async query(query: EntityQuery): Promise<{ count: number; entities: Map<EntityId, Entity<C>> }> {
    const session = this.#session();
    const bytes = session.codec.type("troupe.EntityQuery").encode(query, "query");
    const { number, entities } = await session.ask((request) => messages.query(request, bytes));
    const decoded = entities.map(
      ({ id, components }) => [id, session.codec.entity.decode(components) as Entity<C>] as const,
    );
    return { count: Number(number), entities: new Map(decoded) };
  }

  /** Stores a file in the world, and gives its SHA-256 in hex. It needs no `connect`. */
  async upload(bytes: Uint8Array): Promise<string> {
    const token = await this.#link.token();
    return this.#link.transfer((base, signal) => upload(base, bytes, token, signal));
  }

  /** It needs neither `connect` nor a token. */
  download(hash: string): Promise<Uint8Array<ArrayBuffer>> {
    return this.#link.transfer((base, signal) => download(base, hash, signal));
  }

  #session(): Session {
    if (!this.#link.session) throw new WorldError("connectionLost", "there is no connection to the world");
    return this.#link.session;
  }

  #aim(entity: EntityId, component: string) {
    const session = this.#session();
    const type = session.codec.component(component);
    return { session, type, target: { entity, component: type.id } };
  }

  #hear(heard: WorldMessage[], session: Session): void {
    const ops: Op[] = [];
    for (const message of heard) {
      if (message.kind === "response") session.settle(message);
      else if (message.kind === "tick" || message.kind === "complaint" || message.kind === "gap")
        ops.push(message);
      else if (message.kind !== "commandRequest")
        this.#view.apply(message, session.codec, session.welcome.precisionM, ops);
    }
    if (ops.length > 0) this.#tell(ops);
    for (const message of heard)
      if (message.kind === "commandRequest") void session.answer(message, this.#handlers);
  }

  /** A listener may close the client, and the others must still hear the ops in order. */
  #tell(ops: Op[]): void {
    if (this.#untold.push(ops) > 1) return;
    for (const list of this.#untold)
      for (const listener of [...this.#listeners]) guarded(listener, list as Op<C>[]);
    this.#untold.length = 0;
  }
}

/** A listener's fault is reported as uncaught, and keeps nothing from the other listeners. */
function guarded<Value>(listener: (value: Value) => void, value: Value): void {
  try {
    listener(value);
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}
