import type { Bytes } from "../core/core";
import { type Diagnostic, diagnostic } from "../core/diagnostic";
import { Store } from "../ui/store";
import { BrowserFolder } from "./browserFolder";
import { areSame } from "./bytes";
import { Drafts } from "./drafts";
import type { Folder, Stored } from "./folder";
import { numbered } from "./paths";
import { Server, ServerFolder, ServerGone } from "./server";
import type { Site } from "./site";

/** The opened folder, wherever it is, and what is kept of unsaved work in it. */
export class Workspace {
  /** Every file's, sorted. */
  readonly paths = new Store<string[]>([]);
  isListedWhole = true;
  readonly server: Server | null;
  readonly folder: Folder;
  /** With no server, this is the folder. With one, it holds what is dropped or recorded while that is gone. */
  readonly inBrowser: BrowserFolder;
  readonly drafts: Drafts;
  /** Tells this folder from others whose pages have the same origin. */
  readonly scope: string;

  constructor(readonly site: Site) {
    this.scope = site.server ? site.folder : new URL(".", location.href).pathname;
    this.server = site.server ? new Server() : null;
    this.inBrowser = new BrowserFolder(this.scope, site.server ? [] : site.examples);
    this.folder = this.server ? new ServerFolder(this.server) : this.inBrowser;
    this.drafts = new Drafts(this.scope, this.server);
  }

  /** Without its server, the list stays as it was. */
  async refresh(): Promise<void> {
    const listing = await this.folder.list().catch(() => null);
    this.isListedWhole = listing?.isComplete ?? this.isListedWhole;
    this.setPaths([...(listing?.paths ?? this.paths.get()), ...(await this.inBrowser.listOwn())]);
  }

  /** For a file that has just been written. */
  note(...paths: string[]): void {
    this.setPaths([...this.paths.get(), ...paths]);
  }

  async read(path: string): Promise<Stored | null> {
    return (this.server && (await this.inBrowser.read(path))) ?? this.folder.read(path);
  }

  /** Adds a file under `wanted`, or under a name like it if another has that, and gives its path. */
  async add(wanted: string, bytes: Bytes): Promise<string> {
    const names = numbered(wanted);
    for (;;) {
      const path = names.next().value;
      if (!(await this.addExactly(path, bytes))) continue;
      this.note(path);
      return path;
    }
  }

  /** Whether `path` is free, or has these bytes already. */
  async hasRoomFor(path: string, bytes: () => Promise<Bytes>): Promise<boolean> {
    if (!this.paths.get().includes(path)) return true;
    const old = await this.read(path).catch(() => null);
    return old !== null && areSame(old.bytes, await bytes());
  }

  /** Moves what the browser held, while the server was gone, into the folder. Gives each whose name had been taken. */
  async handOver(): Promise<Diagnostic[]> {
    if (!this.server) return [];
    const renamed: Diagnostic[] = [];
    for (const path of await this.inBrowser.listOwn()) {
      const held = await this.inBrowser.read(path);
      if (!held) continue;
      const names = numbered(path);
      let given = names.next().value;
      while (!(await addTo(this.folder, given, held.bytes))) given = names.next().value;
      await this.inBrowser.remove(path);
      if (given !== path)
        renamed.push(
          diagnostic({
            severity: "warning",
            file: path,
            cause: `the folder now has another file of this name, so yours is ${given}`,
          }),
        );
    }
    return renamed;
  }

  private async addExactly(path: string, bytes: Bytes): Promise<boolean> {
    if (!(await this.hasRoomFor(path, async () => bytes))) return false;
    try {
      return await addTo(this.folder, path, bytes);
    } catch (error) {
      if (error instanceof ServerGone) return addTo(this.inBrowser, path, bytes);
      throw error;
    }
  }

  private setPaths(paths: string[]): void {
    const sorted = [...new Set(paths)].sort();
    if (sorted.join("\0") !== this.paths.get().join("\0")) this.paths.set(sorted);
  }
}

/** False if the file is there with other bytes. */
async function addTo(folder: Folder, path: string, bytes: Bytes): Promise<boolean> {
  const old = await folder.read(path);
  return old ? areSame(old.bytes, bytes) : (await folder.write(path, bytes, null)) !== null;
}
