import type { Studio } from "../app/studio";
import { Store } from "../ui/store";
import { areSame, download } from "./bytes";
import { DraftKeeper } from "./draftKeeper";
import type { Draft } from "./drafts";
import type { Stored, Version } from "./folder";
import type { Kind, Prepared } from "./kind";
import { nameOf, withExtension } from "./paths";
import { askAboutConflict, askAboutUnkept, askForPath, askWithoutServer } from "./questions";
import { ServerGone } from "./server";
import { Turns } from "./turns";
import type { Workspace } from "./workspace";

const encoder = new TextEncoder();
const decoder = new TextDecoder();

type Place = Pick<Draft, "source" | "path" | "base" | "origin">;

/**
 * The open file of one kind. Its unsaved edits are kept as a draft, and it replaces no one else's unasked. Whatever
 * opens or saves gives false if the user thought better of it.
 */
export class Document {
  /** Where it is saved. */
  readonly path = new Store("");
  /** What was opened, which differs for an import. */
  readonly source = new Store("");
  /** Another program or tab has changed the file since it was read. */
  readonly isStale = new Store(false);
  private base: Version = null;
  private origin: string | undefined;
  private isNamed = false;
  private changes = 0;
  private readonly keeper: DraftKeeper;
  private readonly turns = new Turns();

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

  /** Keeps it now even if it was kept before, as another tab may since have taken it. */
  renewDraft(): Promise<void> {
    this.kind.settle?.();
    return this.keeper.renew();
  }

  /** The unsaved edits of this kind that no tab has open, newest first. */
  async drafts(): Promise<Draft[]> {
    return (await this.workspace.drafts.unclaimed()).filter(({ kind }) => kind === this.kind.extension);
  }

  /** With its unsaved edits, if it has any. Those of the file that was open are kept. A bad file changes nothing. */
  open(source: string): Promise<boolean> {
    const isOfFile = (each: Pick<Place, "source" | "origin">): boolean =>
      each.source === source && each.origin === undefined;
    return this.turns.take(async () => {
      if (isOfFile({ source: this.source.get(), origin: this.origin }) && !this.kind.isSaved()) return true;
      const draft = (await this.drafts()).find(isOfFile);
      try {
        if (draft) return await this.restore(draft);
      } catch (error) {
        this.studio.notices.fail(error, "Unsaved edits could not be restored");
      }
      return this.read(source);
    });
  }

  openDraft(draft: Draft): Promise<boolean> {
    return this.turns.take(() => this.restore(draft));
  }

  /** For one that has no file yet. Saving will ask for its name. */
  begin(path: string, prepared: Prepared, origin?: string): Promise<boolean> {
    return this.turns.take(async () => {
      if (!(await this.mayLeave())) return false;
      await this.replace({ source: path, path, base: null, origin }, prepared);
      return true;
    });
  }

  /** Throws away the unsaved edits, and reads the file again. */
  async revert(): Promise<void> {
    await this.turns.take(() => this.read(this.source.get(), true));
  }

  save(): Promise<boolean> {
    return this.turns.take(() => (this.isNamed ? this.write(this.path.get()) : this.writeElsewhere()));
  }

  saveAs(): Promise<boolean> {
    return this.turns.take(() => this.writeElsewhere());
  }

  download(): void {
    this.kind.settle?.();
    download(this.path.get(), this.kind.textAt(this.path.get()));
  }

  /** Finds out whether it `isStale`. A file that has been removed is not, since saving would replace nothing. */
  async check(): Promise<void> {
    const { base } = this;
    const { count } = this.turns;
    const version = await this.workspace.folder.versionOf(this.path.get());
    if (count === this.turns.count && base === this.base)
      this.isStale.set(base !== null && version !== null && version !== base);
  }

  private snapshot(): Omit<Draft, "id" | "timeMs"> | null | undefined {
    if (this.kind.isChanging?.()) return undefined;
    if (this.kind.isSaved()) return null;
    const path = this.path.get();
    const text = decoder.decode(this.kind.textAt(path));
    return {
      kind: this.kind.extension,
      source: this.source.get(),
      path,
      base: this.base,
      origin: this.origin,
      text,
    };
  }

  private async read(source: string, discards = false): Promise<boolean> {
    const file = await this.workspace.read(source);
    const prepared = await this.kind.prepare(source, file?.bytes ?? null);
    if (discards) void this.keeper.discard();
    else if (!(await this.mayLeave())) return false;
    const path = prepared.isOwn ? source : withExtension(source, this.kind.extension);
    await this.replace(
      { source, path, base: prepared.isOwn ? (file?.version ?? null) : null },
      prepared,
      file?.bytes.length,
    );
    return true;
  }

  private async restore(draft: Draft): Promise<boolean> {
    const bytes = encoder.encode(draft.text);
    const file = await this.workspace.read(draft.path).catch(() => null);
    const wasSaved = file !== null && areSame(file.bytes, bytes);
    const prepared = await this.kind.prepare(draft.path, bytes);
    if (!(await this.mayLeave())) return false;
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
    if (this.keeper.isSafe) await this.workspace.drafts.remove(draft.id);
    if (!wasSaved) this.studio.notices.say(`your unsaved edits to ${nameOf(draft.path)} are back`);
    return true;
  }

  /** True once its unsaved edits are known to be kept, or the user has let them go. */
  private async mayLeave(): Promise<boolean> {
    if (this.kind.isSaved()) return true;
    // More edits may be made while it is being kept.
    let kept: number;
    do {
      kept = this.changes;
      await this.renewDraft();
    } while (kept !== this.changes);
    if (this.keeper.isSafe) return true;
    const answer = await askAboutUnkept(this.studio, this.path.get());
    if (answer === "download") this.download();
    if (answer) void this.keeper.discard();
    return answer !== undefined;
  }

  private async replace(place: Place, prepared: Prepared, size = 0): Promise<void> {
    this.kind.settle?.();
    const left = this.keeper.leave(size);
    this.moveTo(place);
    prepared.show();
    await left;
  }

  private moveTo({ source, path, base, origin }: Place): void {
    this.origin = origin;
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
    if (moved) {
      const goBack = this.kind.bookmark?.();
      moved.show();
      goBack?.();
      this.studio.notices.say("its paths now start from the new folder, so earlier steps cannot be undone");
    }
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
