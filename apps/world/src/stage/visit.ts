import { diagnosticOf } from "studio/core/diagnostic";
import { Store } from "studio/ui/store";
import { type EntityId, type Op, WorldClient } from "troupe/world";
import { Pass, type Ticket } from "./admission";
import type { Client, Components, Seen, Speech } from "./components";

/** `reason` says why the last visit or connection ended, or could not begin. */
export interface Status {
  state: "outside" | "entering" | "inside" | "reconnecting";
  reason: string;
}

export interface Listener {
  /** The world has given this guest its entity: for the first time in this visit, or after a reconnection. */
  arrived(own: Seen, isBack: boolean): void;
  /** Entities other than the guest's own, which have come, changed or gone. */
  changed(entities: Set<EntityId>): void;
  heard(speaker: EntityId, speech: Speech): void;
  /** Some of what this guest has sent of itself may have been lost. */
  unheard(): void;
  left(): void;
}

/** One guest's stay, over as many connections as it takes. */
export class Visit {
  readonly status = new Store<Status>({ state: "outside", reason: "" });
  readonly client: Client;
  /** Undefined while there is no connection. */
  own?: EntityId;
  private pass?: Pass;

  constructor(private readonly listener: Listener) {
    this.client = new WorldClient<Components>(new URL(".", location.href), {
      token: () => this.pass?.token() ?? "",
    });
    this.client.onOps((ops) => this.hear(ops));
  }

  async enter(ticket: Ticket): Promise<void> {
    this.pass?.discard();
    this.pass = new Pass(ticket);
    this.status.set({ state: "entering", reason: "" });
    await this.client.connect().catch((error: unknown) => {
      this.pass?.discard();
      this.status.set({ state: "outside", reason: diagnosticOf(error).cause });
    });
  }

  private hear(ops: readonly Op<Components>[]): void {
    const last = ops.at(-1);
    // The performers play on while the connection is made again, so the view's emptying is passed over.
    if (last?.kind === "disconnect") {
      this.own = undefined;
      this.status.set({
        state: last.willRetry ? "reconnecting" : "outside",
        reason: last.code === "closed" ? "" : last.reason,
      });
      if (last.willRetry) return;
      this.pass?.discard();
      this.listener.left();
      return;
    }
    if (this.own === undefined) {
      this.findOwn();
      return;
    }
    // It was deleted, or the node that holds it is lost. A new connection gets another.
    if (!this.client.view.has(this.own)) {
      this.client.reconnect();
      return;
    }
    if (ops.some((op) => (op.kind === "gap" || op.kind === "authority") && op.entity === this.own))
      this.listener.unheard();
    const others = ops.flatMap((op) => ("entity" in op && op.entity !== this.own ? [op] : []));
    this.listener.changed(new Set(others.map(({ entity }) => entity)));
    for (const op of others) {
      if (op.kind !== "update" || op.component !== "troupe.Voice") continue;
      for (const speech of op.events.speech ?? []) this.listener.heard(op.entity, speech);
    }
  }

  private findOwn(): void {
    const own = [...this.client.view.values()].find(({ authority }) => authority.has("troupe.Voice"));
    if (!own) return;
    this.own = own.id;
    this.listener.arrived(own, this.status.get().state === "reconnecting");
    this.listener.changed(new Set([...this.client.view.keys()].filter((id) => id !== own.id)));
    this.status.set({ state: "inside", reason: "" });
  }
}
