import type { Bytes } from "../core/core";

/** Stands for what a file holds. Null is for no file. */
export type Version = string | null;

export interface Stored {
  bytes: Bytes;
  version: string;
}

/** Where the user's files are. Paths start at it, and have forward slashes. */
export interface Folder {
  list(): Promise<string[]>;
  /** Null if there is no such file. */
  read(path: string): Promise<Stored | null>;
  versionOf(path: string): Promise<Version>;
  /** Gives the new version. If the file is not as `expected`, it is left alone and this gives null. */
  write(path: string, bytes: Bytes, expected: Version): Promise<string | null>;
}
