import type { Bytes } from "../core/core";

/** Stands for what a file holds. Null is for no file. */
export type Version = string | null;

export interface Stored {
  bytes: Bytes;
  version: string;
}

export interface Listing {
  paths: string[];
  /** False if the folder has too many files to list. */
  isComplete: boolean;
}

/** Where the user's files are. Paths start at it, and have forward slashes. */
export interface Folder {
  list(): Promise<Listing>;
  /** Null if there is no such file. */
  read(path: string): Promise<Stored | null>;
  versionOf(path: string): Promise<Version>;
  /** Gives the new version. If the file is not as `expected`, it is left alone and this gives null. */
  write(path: string, bytes: Bytes, expected: Version): Promise<string | null>;
}
