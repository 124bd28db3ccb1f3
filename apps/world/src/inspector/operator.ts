// The operator's routes, as docs/hosting.md describes them.

export interface Mark {
  id: string;
  type: string;
  x: number;
  y: number;
  z: number;
  /** The worker with authority over its Position, or "". */
  mover: string;
}

export interface Shape {
  kind: "sphere" | "cylinder" | "box";
  center: [number, number, number];
  /** From the centre along each axis. Null is endless. */
  reach: [number | null, number | null, number | null];
  interval_ms: number;
}

export interface Worker {
  id: string;
  type: string;
  attributes: string[];
  name: string;
  address: string;
  connected_ms: number;
  lag_ms: number;
  queued_bytes: number;
  held_bytes: number;
  entities_in_view: number;
  components_written: number;
  shapes: Shape[];
}

export interface ClusterNode {
  id: string;
  /** "" if it names none. */
  url: string;
  state: "starting" | "serving" | "draining" | "silent";
  shards: number;
  entities: number;
  workers: number;
  /** Of its last message to the node that was asked. */
  lag_ms: number;
}

export interface Shard {
  /** "" if none holds it. */
  node: string;
  load: number;
}

/** As the node that was asked knows it. The counts are that node's own. */
export interface Cluster {
  node: string;
  shard_m: number;
  /** That are left. */
  lease_ms: number;
  /** Copies of other nodes' entities. */
  ghosts: number;
  departures: number;
  arrivals: number;
  repairs: number;
  gaps: number;
  nodes: ClusterNode[];
  shards: Shard[];
}

export interface Overview {
  name: string;
  time_ms: number;
  totals: {
    entities: number;
    workers: number;
    updates_received: number;
    updates_sent: number;
    bytes_sent: number;
    tick_ms: number;
    storage_lag_ms: number;
  };
  entities: Mark[];
  workers: Worker[];
  /** With this, the entities and workers are only those that the node has. */
  cluster?: Cluster;
}

export type Value = null | boolean | number | bigint | string | Value[] | { [name: string]: Value };

export interface Writer {
  component: string;
  component_id: number;
  worker: string;
  successor: string;
}

export interface EntityReport {
  id: string;
  components: Record<string, Value>;
  writers: Writer[];
}

export type SnapshotFormat = "binary" | "json";

export class Refusal extends Error {
  constructor(
    readonly status: number,
    cause: string,
  ) {
    super(cause);
  }

  get isOfToken(): boolean {
    return this.status === 401 || this.status === 403;
  }
}

/** A double would round a 64-bit integer. */
function keepLongIntegers(_name: string, value: unknown, context?: { source?: string }): unknown {
  return context?.source && /^-?\d{16,}$/.test(context.source) ? BigInt(context.source) : value;
}

const patienceMs = 30_000;

export class Operator {
  constructor(private readonly token: string) {}

  async overview(): Promise<Overview> {
    return (await this.request("overview", { signal: AbortSignal.timeout(patienceMs) })).json();
  }

  /** Null if there is no such entity. */
  async entity(id: string): Promise<EntityReport | null> {
    try {
      const response = await this.request(`entities/${id}`, { signal: AbortSignal.timeout(patienceMs) });
      return JSON.parse(await response.text(), keepLongIntegers);
    } catch (error) {
      if (error instanceof Refusal && error.status === 404) return null;
      throw error;
    }
  }

  async kick(worker: string, revoke: boolean): Promise<{ revoked: boolean }> {
    return (await this.request("kick", { method: "POST", body: JSON.stringify({ worker, revoke }) })).json();
  }

  async revoke(token: string): Promise<void> {
    await this.request("revoke", { method: "POST", body: JSON.stringify({ token }) });
  }

  async snapshot(format: SnapshotFormat): Promise<Blob> {
    return (await this.request(format === "json" ? "snapshot?format=json" : "snapshot")).blob();
  }

  private async request(route: string, init?: RequestInit): Promise<Response> {
    const headers = { Authorization: `Bearer ${this.token}`, "Content-Type": "application/json" };
    const response = await fetch(`operator/${route}`, { ...init, headers, cache: "no-store" }).catch(() => {
      throw new Error("the world does not answer");
    });
    if (response.ok) return response;
    const body: { error?: string } | null = await response.json().catch(() => null);
    throw new Refusal(response.status, body?.error ?? `the server answered ${response.status}`);
  }
}
