import type { Studio } from "../app/studio";
import type { Bytes } from "../core/core";
import { Store } from "../ui/store";
import { areSame, download } from "./bytes";
import { DraftKeeper } from "./draftKeeper";
import type { Draft } from "./drafts";
import type { Stored, Version } from "./folder";
import { nameOf, withExtension } from "./paths";
import { askAboutConflict, askForPath, askWithoutServer } from "./questions";
import { ServerGone } from "./server";
import type { Workspace } from "./workspace";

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
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

type Place = Pick<Draft, "source" | "path" | "base">;

/** The open file of one kind. Its unsaved edits are kept as a draft, and it replaces no one else's unasked. */
export class Document {
  /** Where it is saved. */
  readonly path = new Store("");
  /** What was opened, which differs for an import. */
  readonly source = new Store("");
  /** Another program or tab has changed the file since it was read. */
  readonly isStale = new Store(false);
  private base: Version = null;
  private isNamed = false;
  private changes = 0;
  private readonly keeper: DraftKeeper;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly studio: Studio,
    private readonly workspace: Workspace,
    private readonly kind: Kind,
  ) {
    this.keeper = new DraftKeeper(workspace.drafts, () => this.snapshot());
  }

  get draftId(): string {
    return this.keeper.id;
  }

  /** To be called after every edit. */
  changed(): void {
    this.changes++;
    this.keeper.changed();
  }

  /** Keeps the draft now. */
  flush(): Promise<void> {
    this.kind.settle?.();
    return this.keeper.flush();
  }

  /** The unsaved edits of this kind that no tab has open, newest first. */
  async drafts(): Promise<Draft[]> {
    return (await this.workspace.drafts.unclaimed()).filter(({ kind }) => kind === this.kind.extension);
  }

  /** With its unsaved edits, if it has any. Those of the file that was open are kept. A bad file changes nothing. */
  open(source: string): Promise<void> {
    return this.inTurn(async () => {
      if (source === this.source.get() && !this.kind.isSaved()) return;
      const draft = (await this.drafts()).find((each) => each.source === source);
      const isRestored =
        draft &&
        (await this.restore(draft).then(
          () => true,
          (error) => this.studio.notices.fail(error, "Unsaved edits could not be restored"),
        ));
      if (!isRestored) await this.read(source);
    });
  }

  openDraft(draft: Draft): Promise<void> {
    return this.inTurn(() => this.restore(draft));
  }

  /** For one that has no file yet. Saving will ask for its name. */
  begin(path: string, prepared: Prepared): Promise<void> {
    return this.inTurn(() => this.replace({ source: path, path, base: null }, prepared));
  }

  /** Throws away the unsaved edits, and reads the file again. */
  revert(): Promise<void> {
    return this.inTurn(() => this.read(this.source.get(), true));
  }

  /** False if the user thought better of it. */
  save(): Promise<boolean> {
    return this.inTurn(() => (this.isNamed ? this.write(this.path.get()) : this.writeElsewhere()));
  }

  saveAs(): Promise<boolean> {
    return this.inTurn(() => this.writeElsewhere());
  }

  download(): void {
    this.kind.settle?.();
    download(this.path.get(), this.kind.textAt(this.path.get()));
  }

  /** Finds out whether it `isStale`. A file that has been removed is not, since saving would replace nothing. */
  async check(): Promise<void> {
    const { base, turn } = this;
    const version = await this.workspace.folder.versionOf(this.path.get());
    if (turn === this.turn && base === this.base)
      this.isStale.set(base !== null && version !== null && version !== base);
  }

  private inTurn<Value>(action: () => Promise<Value>): Promise<Value> {
    const done = this.turn.then(action);
    this.turn = done.catch(() => {});
    return done;
  }

  private snapshot(): Omit<Draft, "id" | "timeMs"> | null | undefined {
    if (this.kind.isChanging?.()) return undefined;
    if (this.kind.isSaved()) return null;
    const path = this.path.get();
    const text = decoder.decode(this.kind.textAt(path));
    return { kind: this.kind.extension, source: this.source.get(), path, base: this.base, text };
  }

  private async read(source: string, discards = false): Promise<void> {
    const file = await this.workspace.read(source);
    const prepared = await this.kind.prepare(source, file?.bytes ?? null);
    if (discards) void this.keeper.discard();
    const path = prepared.isOwn ? source : withExtension(source, this.kind.extension);
    await this.replace(
      { source, path, base: prepared.isOwn ? (file?.version ?? null) : null },
      prepared,
      file?.bytes.length,
    );
  }

  private async restore(draft: Draft): Promise<void> {
    const bytes = encoder.encode(draft.text);
    const file = await this.workspace.read(draft.path).catch(() => null);
    const wasSaved = file !== null && areSame(file.bytes, bytes);
    const prepared = await this.kind.prepare(draft.path, bytes);
    const show = (): void => {
      prepared.show();
      this.kind.setSaved(wasSaved);
    };
    await this.replace(
      wasSaved ? { ...draft, base: file.version } : draft,
      { ...prepared, show },
      bytes.length,
    );
    this.isStale.set(file !== null && this.base !== null && file.version !== this.base);
    this.keeper.changed();
    await this.keeper.flush();
    if (!this.workspace.drafts.isAtRisk) await this.workspace.drafts.remove(draft.id);
    if (!wasSaved) this.studio.notices.say(`your unsaved edits to ${nameOf(draft.path)} are back`);
  }

  private async replace(place: Place, prepared: Prepared, size = 0): Promise<void> {
    this.kind.settle?.();
    const left = this.keeper.leave(size);
    this.moveTo(place);
    prepared.show();
    await left;
  }

  private moveTo({ source, path, base }: Place): void {
    this.base = base;
    this.isNamed = base !== null || source !== path;
    this.isStale.set(false);
    this.path.set(path);
    this.source.set(source);
  }

  private async writeElsewhere(): Promise<boolean> {
    const path = await askForPath(this.studio, this.path.get(), this.kind.extension);
    return path !== undefined && this.write(path);
  }

  private async write(
    path: string,
    expected = path === this.path.get() ? this.base : null,
  ): Promise<boolean> {
    this.kind.settle?.();
    const bytes = this.kind.textAt(path);
    const { changes } = this;
    try {
      const version = await this.workspace.folder.write(path, bytes, expected);
      if (version === null) return await this.resolveConflict(path, expected);
      await this.wrote(path, { bytes, version }, changes);
      return true;
    } catch (error) {
      if (!(error instanceof ServerGone)) throw error;
      if (await askWithoutServer(this.studio)) download(path, bytes);
      return false;
    }
  }

  private async resolveConflict(path: string, expected: Version): Promise<boolean> {
    const version = await this.workspace.folder.versionOf(path);
    if (version === null && expected !== null) return this.write(path, null);
    if (expected !== null) this.isStale.set(true);
    const answer = await askAboutConflict(this.studio, path, expected !== null);
    if (answer === "mine") return this.write(path, version);
    if (answer === "theirs") await this.read(path, true);
    return answer === "elsewhere" && this.writeElsewhere();
  }

  private async wrote(path: string, { bytes, version }: Stored, changes: number): Promise<void> {
    // Edits may have been made while it was being written. In another folder, its paths are spelt anew.
    const moved = await this.respelt(path);
    const isUpToDate = changes === this.changes || areSame(this.kind.textAt(path), bytes);
    this.moveTo({ source: path, path, base: version });
    moved?.show();
    this.kind.setSaved(isUpToDate);
    this.workspace.note(path);
    if (!this.workspace.server) download(path, bytes);
    this.keeper.changed();
    await this.keeper.flush();
  }

  private async respelt(path: string): Promise<Prepared | null> {
    if (path === this.path.get()) return null;
    const text = this.kind.textAt(path);
    return areSame(text, this.kind.textAt(this.path.get())) ? null : this.kind.prepare(path, text);
  }
}
