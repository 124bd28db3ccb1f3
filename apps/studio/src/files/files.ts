import type { Studio } from "../app/studio";
import type { Bytes } from "../core/core";
import { diagnostic, Fault } from "../core/diagnostic";
import { preference, type Store } from "../ui/store";
import { Document } from "./document";
import type { Draft } from "./drafts";
import { addFileCommands } from "./fileCommands";
import { Intake } from "./intake";
import type { Kind } from "./kind";
import { folderOf, nameOf, numbered } from "./paths";
import { noSuchFile, Scores } from "./scores";
import type { Site } from "./site";
import { Workspace } from "./workspace";

const checkEveryMs = 3000;

/** The opened folder, and the open score's place in it. Paths start at that folder, and have forward slashes. */
export class Files {
  readonly paths: Store<string[]>;
  /** The open score's. */
  readonly path: Store<string>;
  readonly hasServer: boolean;
  readonly workspace: Workspace;
  readonly scores: Scores;
  readonly score: Document;
  readonly intake: Intake;
  private readonly documents: Document[] = [];
  private readonly lastOpened: Store<string>;

  constructor(
    private readonly studio: Studio,
    site: Site,
  ) {
    this.workspace = new Workspace(site);
    this.scores = new Scores(studio, this.workspace);
    this.score = this.document(this.scores);
    this.intake = new Intake(studio, this.workspace, this.scores);
    this.paths = this.workspace.paths;
    this.path = this.score.path;
    this.hasServer = site.server;
    this.lastOpened = preference<string>(`opened:${this.workspace.scope}`, "");
    studio.editor.outline.subscribe(() => this.score.changed());
    this.score.source.subscribe(() => this.remember());
    studio.editor.opened.subscribe(() => this.remember());
    addFileCommands(studio, this);
  }

  /** Gives another kind of file drafts, and saves that replace nothing unasked. */
  document(kind: Kind): Document {
    const document = new Document(this.studio, this.workspace, kind);
    this.documents.push(document);
    return document;
  }

  async start(): Promise<void> {
    const { notices } = this.studio;
    this.watch();
    await notices.attempt(async () => notices.tell(await this.workspace.handOver()));
    await this.workspace.refresh();
    if (!this.workspace.isListedWhole)
      notices.tell([
        diagnostic({
          severity: "warning",
          cause: "this folder has too many files to list them all",
          remedy: "open one of the folders inside it",
        }),
      ]);
    await notices.attempt(() => this.openFirst());
    if (!this.path.get()) await this.create();
  }

  readonly read = async (path: string): Promise<Bytes> => {
    const file = await this.workspace.read(path);
    if (!file) throw noSuchFile(path);
    return file.bytes;
  };

  /** Puts a dropped or recorded file beside the score, under this name or a free one like it, and gives its path. */
  keep(name: string, bytes: Bytes): Promise<string> {
    return this.workspace.add(folderOf(this.path.get()) + name, bytes);
  }

  /** As WAV, for a sound or video that the browser cannot decode. */
  async decodeSound(path: string, bytes: Bytes): Promise<Bytes> {
    if (this.workspace.server) return this.workspace.server.decodeSound(path, bytes);
    throw new Fault({
      file: path,
      cause: "this browser cannot decode it",
      remedy: "open it with `troupe studio`, or convert it to WAV",
    });
  }

  /** A score of any format. False if the user chose to stay with the open one. */
  open(path: string): Promise<boolean> {
    return this.score.open(path);
  }

  async create(): Promise<void> {
    const drafts = await this.score.drafts();
    const taken = [...this.paths.get(), ...drafts.map(({ path }) => path)];
    if (!this.scores.isSaved()) taken.push(this.path.get());
    const names = numbered("untitled.troupe");
    let path = names.next().value;
    while (taken.includes(path)) path = names.next().value;
    await this.score.begin(path, this.scores.blank());
  }

  /** The path of a file that the score refers to. */
  resolve(relative: string): string {
    return this.studio.core.call<string>("shelf.path_beside", { file: this.path.get(), relative });
  }

  /** How the score would refer to a file. */
  relative(path: string): string {
    return this.studio.core.call<string>("importing.path_between", { from: this.path.get(), to: path });
  }

  /** The address names the open file and the history its draft, so that a reload finds this tab's own. */
  private remember(): void {
    const source = this.score.source.get();
    this.lastOpened.set(source);
    history.replaceState({ draft: this.score.draftId }, "", `#${new URLSearchParams({ open: source })}`);
  }

  private async openFirst(): Promise<void> {
    const { site } = this.workspace;
    const drafts = await this.score.drafts();
    const paths = this.paths.get();
    const inAddress = new URLSearchParams(location.hash.slice(1)).get("open");
    const asked = inAddress ?? ((site.server && site.open) || null);
    const isAsked = (draft: Draft): boolean => asked === null || draft.source === asked;
    const draft =
      drafts.find((each) => each.id === history.state?.draft && isAsked(each)) ?? drafts.find(isAsked);
    if (draft && (await this.score.openDraft(draft))) return;
    if (inAddress === null && asked !== null) return this.useFirst(asked);
    const usual = [
      this.lastOpened.get(),
      ...paths.filter((path) => path === nameOf(path) && path.endsWith(".troupe")),
    ];
    const path = asked ?? usual.find((each) => paths.includes(each));
    if (path && (await this.workspace.folder.versionOf(path)) !== null) await this.open(path);
  }

  /** A sound brings up a question, which cannot be answered until the page is drawn. */
  private async useFirst(path: string): Promise<void> {
    await this.create();
    const { dialogs, notices } = this.studio;
    await new Promise<void>((done) => {
      const stop = dialogs.open.subscribe(done);
      void notices
        .attempt(() => this.intake.use(path))
        .then(done)
        .then(stop);
    });
  }

  private watch(): void {
    const { drafts, server } = this.workspace;
    const flush = (): void => {
      for (const document of this.documents) void document.flush();
    };
    // Where the browser has no locks, another tab may have taken this one's draft. A tab that has lost its server is
    // meant to give its draft up, and must not bring it back after that has been saved.
    const renew = (): void => {
      if (server?.isGone.get()) flush();
      else for (const document of this.documents) void document.renewDraft();
    };
    const check = (): void => {
      for (const document of this.documents) if (document.path.get()) document.check().catch(() => {});
    };
    window.addEventListener("pagehide", renew);
    window.addEventListener("beforeunload", (event) => {
      flush();
      if (drafts.isAtRisk) event.preventDefault();
    });
    document.addEventListener("visibilitychange", () => document.hidden && renew());
    window.addEventListener("focus", () => {
      check();
      void this.workspace.refresh();
    });
    setInterval(() => document.hidden || server?.isGone.get() || check(), checkEveryMs);
  }
}
