import type { Engine, FileContent } from "./engine.js";
import type { Address } from "./functions.js";
import { Handle } from "./handle.js";

export interface CharacterOptions {
  /** The loop that a humanoid plays beneath everything else. By default "idle", or the character's own. */
  idle?: "idle" | "talk" | "walk" | "none";
  /** A `.character` file, in place of the rig that Troupe would find. */
  character?: FileContent;
}

/** A body's channels, and the visemes, emotes, gaze and blinks that drive them. Performers may share it. */
export class Character extends Handle {
  readonly emotes: readonly string[];
  /** What it lacks, and the warnings from reading it. */
  readonly notes: readonly string[];

  private constructor(engine: Engine, address: Address, earlierNotes: string[] = []) {
    super("character", engine, address, engine.api.troupe_character_free);
    this.notes = [...earlierNotes, ...engine.notes()];
    this.emotes = engine.names((index) => engine.api.troupe_character_emote_name(address, index));
  }

  /** @internal */
  static stock(engine: Engine, name: string): Character {
    const find = () => engine.api.troupe_character_stock(engine.lendText(name), engine.messages);
    return new Character(engine, engine.attempt(find));
  }

  /** @internal */
  static make(
    engine: Engine,
    model: FileContent | undefined,
    { idle, character }: CharacterOptions,
  ): Character {
    const { api, messages } = engine;
    const avatar =
      model === undefined
        ? 0
        : engine.attempt(() => api.troupe_avatar_read(...engine.lendFile(model), messages));
    const notes = avatar === 0 ? [] : engine.notes();
    try {
      const make = () =>
        character === undefined
          ? api.troupe_character_rig(avatar, engine.lendText(idle), messages)
          : api.troupe_character_read(...engine.lendFile(character), avatar, engine.lendText(idle), messages);
      return new Character(engine, engine.attempt(make), notes);
    } finally {
      api.troupe_avatar_free(avatar);
    }
  }
}
