import type { Bytes } from "../core/core";

/** A document that has been read, and has changed nothing yet. */
export interface Prepared {
  /** Whether the file is wholly of this kind, so that saving may replace it. If not, it is saved under the kind's extension. */
  isOwn: boolean;
  /** Makes it the open one, with nothing unsaved. It must not fail. */
  show(): void;
}

/** What a `Document` needs to know of a score, or a character. */
export interface Kind {
  /** With its dot. */
  extension: string;
  /** `bytes` is null if there is no such file. It throws if they are bad. */
  prepare(path: string, bytes: Bytes | null): Promise<Prepared>;
  /** The open one as UTF-8 text, to be written at `path`. Any paths in it start from there. */
  textAt(path: string): Bytes;
  isSaved(): boolean;
  setSaved(saved: boolean): void;
  /** While this is true, as during a drag, the text may break a rule and is not kept. */
  isChanging?(): boolean;
  /** Ends that. */
  settle?(): void;
  /** Gives what brings the user back to where they are, after the open one has been shown anew. */
  bookmark?(): () => void;
}
