import type { Studio } from "../app/studio";
import type { Diagnostic } from "../core/diagnostic";
import { Store } from "../ui/store";
import { addCastCommands } from "./castCommands";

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
  /** Until the user picks one, the character follows the score. */
  readonly isAutomatic = new Store(true);
  /** The avatar that the open score came in, which is the one to play it. */
  own: string | null = null;
  private lastRequest = 0;

  constructor(private readonly studio: Studio) {
    const { core, editor } = studio;
    this.actor = new Store(core.call<Actor>("casting.actor"));
    addCastCommands(studio);
    let shown = editor.outline.get().shown;
    editor.opened.subscribe(() => this.suit());
    editor.outline.subscribe(() => {
      if (shown === editor.outline.get().shown) return;
      shown = editor.outline.get().shown;
      this.suit();
    });
  }

  choices(): Choice[] {
    return this.studio.core.call<Choice[]>("casting.choices");
  }

  /** The user's pick. It throws if that cannot be loaded, and the stage then stays as it is. */
  async load(source: string): Promise<void> {
    if (await this.take(source)) this.isAutomatic.set(false);
  }

  followScore(): void {
    this.isAutomatic.set(true);
    this.suit();
  }

  /** For whoever has had the core change the character's sheet. */
  changed(): void {
    this.actor.set(this.studio.core.call<Actor>("casting.actor"));
  }

  private suit(): void {
    if (!this.isAutomatic.get()) return;
    const source = this.studio.core.call<string | null>("casting.suggest", { own: this.own });
    if (source === this.actor.get().source) this.lastRequest++;
    else if (source !== null) void this.studio.notices.attempt(() => this.take(source));
  }

  /** False if another was asked for meanwhile. */
  private async take(source: string): Promise<boolean> {
    const { core, files, notices } = this.studio;
    const request = ++this.lastRequest;
    const report = await core.withFiles(files.read, (): Diagnostic[] | null =>
      request === this.lastRequest ? core.request("casting.load", { source }).report : null,
    );
    if (report === null) return false;
    this.changed();
    notices.tell(report);
    return true;
  }
}
