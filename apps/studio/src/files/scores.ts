import type { Studio } from "../app/studio";
import type { Bytes } from "../core/core";
import { type Diagnostic, Fault } from "../core/diagnostic";
import type { Kind, Prepared } from "./kind";
import { nameOf } from "./paths";
import { ServerGone } from "./server";
import type { Workspace } from "./workspace";

declare module "../editor/edits" {
  interface Edits {
    /** Adds the .troupe file that comes with it, which lies at `from`, to the open one at `to`. */
    merge: { from: string; to: string };
  }
}

export type Reader = (path: string) => Promise<Bytes>;

/** What the core takes a file to be. */
export type Nature = "character" | "avatar" | "animated avatar" | "score" | "media" | "picture";

interface Imported {
  format: string;
  /** A .troupe file. */
  text: Bytes;
  report: Diagnostic[];
}

export function noSuchFile(path: string): Fault {
  return new Fault({ file: path, cause: "there is no such file" });
}

/** Runs `action`, and names the file in a fault that names none. */
async function within<Value>(file: string, action: () => Promise<Value>): Promise<Value> {
  try {
    return await action();
  } catch (error) {
    throw error instanceof Fault && !error.diagnostic.file ? new Fault({ ...error.diagnostic, file }) : error;
  }
}

/** Scores, as a kind of document. */
export class Scores implements Kind {
  readonly extension = ".troupe";

  constructor(
    private readonly studio: Studio,
    private readonly workspace: Workspace,
  ) {}

  async prepare(path: string, bytes: Bytes | null): Promise<Prepared> {
    if (!bytes) throw noSuchFile(path);
    const { format, text, report } = await this.read(path, bytes);
    return {
      // A file that was read only in part must not be replaced by that part.
      isOwn: format === "troupe" && report.every(({ severity }) => severity !== "error"),
      show: () => {
        this.studio.editor.open(text);
        this.studio.notices.tell(report, nameOf(path));
      },
    };
  }

  blank(): Prepared {
    return { isOwn: true, show: () => this.studio.editor.open() };
  }

  /** Adds a file's timelines and effects to the open score, as one step. */
  async merge(path: string): Promise<void> {
    const { editor, files, notices } = this.studio;
    const { text, report } = await this.read(path, await files.read(path));
    notices.tell(report, nameOf(path));
    editor.apply(`add ${nameOf(path)}`, { type: "merge", from: path, to: files.path.get() }, text);
  }

  /** What is neither a character nor an avatar is taken for a score. */
  identify(path: string, bytes: Bytes, read: Reader): Promise<Nature> {
    const { core } = this.studio;
    return within(path, () =>
      core.withFiles(read, () => core.call<Nature>("importing.identify", { path }, bytes)),
    );
  }

  /** A file of the folder. A binary clip's sounds get their names from the other clips there. */
  async read(path: string, bytes: Bytes): Promise<Imported> {
    const { clips, files } = this.studio;
    const imported = await this.import(path, bytes, files.read);
    return imported.format.endsWith("-bin")
      ? { ...imported, text: await clips.nameSounds(imported.text) }
      : imported;
  }

  /** Any format. The server has libraries that the page lacks, so it is asked about whatever the page cannot read. */
  import(path: string, bytes: Bytes, read: Reader): Promise<Imported> {
    const { core } = this.studio;
    return within(path, async () => {
      try {
        const reply = await core.withFiles(read, () =>
          core.request<string>("importing.read", { path }, bytes),
        );
        return { format: reply.value, text: reply.bytes, report: reply.report };
      } catch (error) {
        const native = await this.workspace.server?.readScore(path, bytes).catch((refusal: unknown) => {
          throw refusal instanceof ServerGone ? error : refusal;
        });
        if (!native) throw error;
        return { format: native.format, text: new TextEncoder().encode(native.score), report: native.report };
      }
    });
  }

  textAt(path: string): Bytes {
    const { core, editor, files } = this.studio;
    const from = files.path.get();
    return path === from ? editor.text() : core.request("importing.moved", { from, to: path }).bytes;
  }

  isSaved(): boolean {
    return this.studio.editor.outline.get().saved;
  }

  setSaved(saved: boolean): void {
    this.studio.editor.setSaved(saved);
  }

  isChanging(): boolean {
    return this.studio.editor.isInGesture;
  }

  settle(): void {
    if (this.isChanging()) this.studio.editor.cancel();
  }

  bookmark(): () => void {
    const { editor, transport } = this.studio;
    const { shown } = editor.outline.get();
    const { written_ms } = transport.cursor.get();
    const focus = editor.focus.get();
    return () => {
      editor.show(shown);
      editor.focus.set(focus);
      transport.seek(written_ms);
    };
  }
}
