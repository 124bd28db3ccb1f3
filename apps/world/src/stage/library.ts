import type { Bytes, Core } from "studio/core/core";

export interface Model {
  key: string;
  kind: "robot" | "gltf" | "puppet";
  emotes: string[];
}

/** One timeline of a score. */
export interface Act {
  key: string;
  /** The paths of its sounds. */
  paths: string[];
  /** Each is decoded once. Null if this browser cannot. */
  sound(path: string): Promise<AudioBuffer | null>;
}

/** An asset that stays open until it is released. */
export interface Loan<Value> {
  value: Promise<Value>;
  release(): void;
}

interface Entry {
  value: Promise<unknown>;
  loans: number;
  expiry?: ReturnType<typeof setTimeout>;
}

/** Long enough to outlast a reconnection. */
const keptMs = 60_000;
/** A browser decodes a file whole, so a large one is taken at half the rate. */
const largeSoundBytes = 8 << 20;

/** The world's assets, each fetched and opened once for all the figures that use it. */
export class Library {
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly core: Core,
    private readonly download: (hash: string) => Promise<Bytes>,
  ) {}

  model(hash: string): Loan<Model> {
    const key = `model ${hash}`;
    return this.lend(key, async () => ({
      key,
      ...this.core.call<Omit<Model, "key">>("library.open_model", { model: key }, await this.download(hash)),
    }));
  }

  act(hash: string, timeline: string): Loan<Act> {
    const key = JSON.stringify([hash, timeline]);
    return this.lend(key, async () => {
      const paths = this.core.call<string[]>(
        "library.open_act",
        { act: key, timeline },
        await this.download(hash),
      );
      const decoded = new Map<string, Promise<AudioBuffer | null>>();
      const sound = (path: string): Promise<AudioBuffer | null> => {
        const buffer = decoded.get(path) ?? this.decode(key, path).catch(() => null);
        decoded.set(path, buffer);
        return buffer;
      };
      return { key, paths, sound };
    });
  }

  private async decode(act: string, path: string): Promise<AudioBuffer> {
    const { bytes } = this.core.request("library.file", { act, path });
    const rateHz = bytes.length > largeSoundBytes ? 24_000 : 48_000;
    return new OfflineAudioContext(1, 1, rateHz).decodeAudioData(bytes.buffer);
  }

  private lend<Value>(key: string, open: () => Promise<Value>): Loan<Value> {
    const entry = this.entries.get(key) ?? this.enter(key, open());
    clearTimeout(entry.expiry);
    entry.loans++;
    const release = (): void => {
      if (--entry.loans === 0) entry.expiry = setTimeout(() => this.forget(key, entry), keptMs);
    };
    return { value: entry.value as Promise<Value>, release };
  }

  /** One that fails is fetched again for whoever asks next. */
  private enter(key: string, value: Promise<unknown>): Entry {
    const entry = { value, loans: 0 };
    this.entries.set(key, entry);
    value.catch(() => this.forget(key, entry));
    return entry;
  }

  private forget(key: string, entry: Entry): void {
    if (this.entries.get(key) !== entry) return;
    this.entries.delete(key);
    this.core.call("library.forget", { key });
  }
}
