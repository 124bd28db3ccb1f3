import type { Studio } from "../app/studio";
import { SheetEditor } from "../character/sheetEditor";
import type { Document } from "../files/document";
import { numbered, withExtension } from "../files/paths";
import { Turns } from "../files/turns";
import { Store } from "../ui/store";
import { addCastCommands } from "./castCommands";
import { Characters } from "./characters";
import { tabMemory } from "./tabMemory";

export interface Actor {
  /** A built-in's name, or a path. */
  source: string;
  name: string;
  model: "robot" | "gltf" | "puppet" | "none";
  /** A built-in's name, or the path of an avatar or of a puppet's folder. */
  model_source: string;
  /** It rises when another is loaded, and not when this one's sheet is edited. */
  model_revision: number;
  /** What a score may key, and launch. */
  channels: string[];
  emotes: string[];
}

export interface Choice {
  source: string;
  name: string;
  kind: "built-in" | "character" | "avatar" | "puppet";
}

/** Who is on the stage. */
export class Cast {
  /** It is set anew whenever the character, or its sheet, changes. */
  readonly actor: Store<Actor>;
  /** Until the user picks or edits one, the character follows the score. */
  readonly isAutomatic = new Store(true);
  readonly sheet: SheetEditor;
  readonly file: Document;
  private readonly characters: Characters;
  private readonly picked = tabMemory("character");
  private hasStarted = false;
  private readonly turns = new Turns();

  constructor(private readonly studio: Studio) {
    const { core, editor, files } = studio;
    this.actor = new Store(core.call<Actor>("casting.actor"));
    this.sheet = new SheetEditor(studio);
    this.characters = new Characters(studio);
    this.file = files.document(this.characters);
    this.sheet.outline.subscribe(() => {
      if (!this.sheet.outline.get().saved) this.isAutomatic.set(false);
      this.file.changed();
    });
    const remember = (): void => this.picked.set(this.isAutomatic.get() ? "" : this.actor.get().source);
    this.actor.subscribe(remember);
    this.isAutomatic.subscribe(remember);

    editor.opened.subscribe(() => this.suit());
    editor.switched.subscribe(() => this.suit());
    addCastCommands(studio);
  }

  /** Brings back this tab's pick, or else a character with unsaved edits. */
  async start(): Promise<void> {
    this.hasStarted = true;
    if (!this.isAutomatic.get()) return;
    const [draft] = await this.file.drafts();
    const source = this.picked.get() || (draft?.origin ?? draft?.source);
    if (source) await this.studio.notices.attempt(() => this.load(source));
    if (this.isAutomatic.get())
      await this.turns.take(async () => this.take((await this.suggestion()) ?? "vector"));
  }

  choices(): Choice[] {
    return this.studio.core.call<Choice[]>("casting.choices");
  }

  /** The user's pick, with any unsaved edits. It throws if that cannot be loaded, and the stage then stays as it is. */
  load(source: string): Promise<void> {
    return this.turns.take(async () => {
      if (source !== this.actor.get().source || this.characters.isSaved()) await this.take(source);
      this.isAutomatic.set(false);
    });
  }

  followScore(): void {
    this.isAutomatic.set(true);
    this.suit();
  }

  async save(asksForName = false): Promise<void> {
    if (await (asksForName ? this.file.saveAs() : this.file.save())) this.rename(this.file.path.get());
  }

  async discardEdits(): Promise<void> {
    const { source, model_source } = this.actor.get();
    const wasNeverSaved = this.isSheet(source) && !this.studio.files.paths.get().includes(source);
    this.sheet.setSaved(true);
    await this.file.flush();
    await this.load(wasNeverSaved ? model_source : source);
  }

  /** For whoever has had the core change the character or its sheet. */
  changed(): void {
    this.sheet.refresh();
    this.actor.set(this.studio.core.call<Actor>("casting.actor"));
  }

  /** A score that came in an avatar is that avatar's to play. */
  private async suggestion(): Promise<string | null> {
    const { core, files } = this.studio;
    const source = files.score.source.get();
    if (source === this.actor.get().source) return source;
    if (this.choices().some((each) => each.kind === "avatar" && each.source === source)) {
      const nature = await files.scores.identify(source, await files.read(source), files.read);
      if (nature === "animated avatar") return source;
    }
    return core.call<string | null>("casting.suggest");
  }

  private suit(): void {
    if (!this.hasStarted) return;
    const follow = async (): Promise<void> => {
      const source = this.isAutomatic.get() ? await this.suggestion() : null;
      if (source === null || source === this.actor.get().source) return;
      if (!(await this.take(source))) this.isAutomatic.set(false);
    };
    void this.studio.notices.attempt(() => this.turns.take(follow));
  }

  private isSheet(source: string): boolean {
    return source.toLowerCase().endsWith(this.characters.extension);
  }

  /** One that has no sheet of its own gets a free name for that. False if the user chose to stay with this one. */
  private async take(source: string): Promise<boolean> {
    if (this.isSheet(source)) return this.file.open(source);
    const draft = (await this.file.drafts()).find(({ origin }) => origin === source);
    if (draft) {
      const isOpen = await this.file.openDraft(draft);
      if (isOpen) this.rename(source);
      return isOpen;
    }
    const names = numbered(withExtension(source.replace(/^\.\//, "") || "puppet", this.characters.extension));
    let path = names.next().value;
    while (this.studio.files.paths.get().includes(path)) path = names.next().value;
    return this.file.begin(path, await this.characters.rig(source), source);
  }

  private rename(source: string): void {
    this.studio.core.call("casting.rename", { source });
    this.changed();
  }
}
