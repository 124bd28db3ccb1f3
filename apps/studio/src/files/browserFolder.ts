import type { Bytes } from "../core/core";
import { Fault } from "../core/diagnostic";
import { bytesOf, randomId } from "./bytes";
import type { Folder, Listing, Stored, Version } from "./folder";
import { urlOf } from "./paths";
import { Table } from "./table";

const exampleVersion = "example";

/** The files that this browser keeps. They lie over the site's examples, if it has any. */
export class BrowserFolder implements Folder {
  // A blob is read only when it is asked for, so a file's version is cheap to get.
  private readonly table: Table<{ blob: Blob; version: string }>;

  constructor(
    scope: string,
    private readonly examples: string[] = [],
  ) {
    this.table = new Table(`troupe.files:${scope}`);
  }

  async list(): Promise<Listing> {
    return { paths: [...new Set([...this.examples, ...(await this.listOwn())])], isComplete: true };
  }

  listOwn(): Promise<string[]> {
    return this.table.keys();
  }

  async read(path: string): Promise<Stored | null> {
    const own = await this.table.get(path);
    if (own) return { bytes: await bytesOf(own.blob), version: own.version };
    if (!this.examples.includes(path)) return null;
    const response = await fetch(`examples/${urlOf(path)}`).catch(() => null);
    if (!response?.ok)
      throw new Fault({ file: path, cause: "this example could not be fetched from the site" });
    return { bytes: await bytesOf(response), version: exampleVersion };
  }

  async versionOf(path: string): Promise<Version> {
    return (await this.table.get(path))?.version ?? this.versionBeneath(path);
  }

  async write(path: string, bytes: Bytes, expected: Version): Promise<string | null> {
    const file = { blob: new Blob([bytes]), version: randomId() };
    const isWritten = await this.table.putIf(
      path,
      file,
      (old) => (old?.version ?? this.versionBeneath(path)) === expected,
    );
    return isWritten ? file.version : null;
  }

  remove(path: string): Promise<void> {
    return this.table.delete(path);
  }

  private versionBeneath(path: string): Version {
    return this.examples.includes(path) ? exampleVersion : null;
  }
}
