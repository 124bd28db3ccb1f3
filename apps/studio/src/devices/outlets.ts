import { type Diagnostic, Fault } from "../core/diagnostic";
import type { Server } from "../files/server";
import { preference, Store } from "../ui/store";

/** A device as the user has set it up. */
export interface Outlet {
  /** As `troupe play --on` takes it. */
  name: string;
  isOn: boolean;
  /** Beyond what the device knows of. */
  latencyMs: number;
}

export interface Found {
  devices: { name: string; description: string }[];
  report: Diagnostic[];
}

function isOutlet(value: Partial<Outlet> | null): value is Outlet {
  return (
    typeof value?.name === "string" && typeof value.isOn === "boolean" && Number.isFinite(value.latencyMs)
  );
}

function outletsIn(text: string): Outlet[] {
  try {
    const list: unknown = JSON.parse(text);
    return Array.isArray(list) ? list.filter(isOutlet) : [];
  } catch {
    return [];
  }
}

/** As `--on` takes it, latency included. */
export function spelling({ name, latencyMs }: Outlet): string {
  return `${name}@${latencyMs}`;
}

/** The devices of the server's machine, and which of them are played on. */
export class Outlets {
  /** Those that the user has added, ticked or given a latency. They outlive the page. */
  readonly kept: Store<Outlet[]>;
  /** Null until the server has looked. */
  readonly found = new Store<Found | null>(null);

  constructor(private readonly server: Server) {
    const text = preference<string>("play-on", "[]");
    this.kept = new Store(outletsIn(text.get()));
    this.kept.subscribe(() => text.set(JSON.stringify(this.kept.get())));
  }

  ticked(): Outlet[] {
    return this.kept.get().filter(({ isOn }) => isOn);
  }

  /** Those that were found, and then the others. */
  all(): Outlet[] {
    const names = [...(this.found.get()?.devices ?? []), ...this.kept.get()].map(({ name }) => name);
    return [...new Set(names)].map((name) => this.named(name));
  }

  async find(): Promise<void> {
    this.found.set(await this.server.json<Found>("devices"));
  }

  /** It throws if the server knows no such kind of device. */
  async add(text: string): Promise<void> {
    const { name, latencyMs } = await this.read(text.trim());
    this.change(name, { isOn: true, ...(latencyMs !== 0 && { latencyMs }) });
  }

  /** It throws if that is no latency that a device may have. */
  async setLatency(name: string, ms: number | string): Promise<void> {
    if (ms === "") return this.change(name, { latencyMs: 0 });
    if (typeof ms === "string") throw new Fault({ cause: `"${ms}" is not a number of milliseconds` });
    const { latencyMs } = await this.read(spelling({ ...this.named(name), latencyMs: ms }));
    this.change(name, { latencyMs });
  }

  change(name: string, changes: Partial<Outlet>): void {
    const kept = this.kept.get();
    const index = kept.findIndex((each) => each.name === name);
    const changed = { ...this.named(name), ...changes };
    this.kept.set(index < 0 ? [...kept, changed] : kept.map((each, at) => (at === index ? changed : each)));
  }

  forget(name: string): void {
    this.kept.set(this.kept.get().filter((each) => each.name !== name));
  }

  private named(name: string): Outlet {
    return this.kept.get().find((each) => each.name === name) ?? { name, isOn: false, latencyMs: 0 };
  }

  private async read(text: string): Promise<Omit<Outlet, "isOn">> {
    const { name, latency_ms } = await this.server.json<{ name: string; latency_ms: number }>(
      `device?name=${encodeURIComponent(text)}`,
    );
    return { name, latencyMs: latency_ms };
  }
}
