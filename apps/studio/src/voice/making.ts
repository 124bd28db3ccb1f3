import type { Studio } from "../app/studio";
import type { Recording } from "../sound/recording";
import type { Song } from "../sound/song";

declare module "../editor/edits" {
  interface Edits {
    /** Adds a timeline of all that the core has heard since "voice.begin". */
    add_heard: { duration_ms: number };
    add_song_touch: { path: string; relative: string; length: boolean; velocity: boolean; pitch: boolean };
  }
}

/** What to make of a file, with the options of each. */
export interface Recipe {
  make: "performance" | "touch" | "track";
  /** Of a performance. */
  mood: string;
  touch: boolean;
  /** Of touch from a recording. */
  sensitivity: number;
  detail: number;
  /** Of touch from a song: what of a note it follows. */
  length: boolean;
  velocity: boolean;
  pitch: boolean;
}

export function usualRecipe({ core }: Studio): Recipe {
  const sound = core.call<Pick<Recipe, "sensitivity" | "detail">>("voice.touch_defaults");
  return { make: "performance", mood: "", touch: false, ...sound, length: true, velocity: true, pitch: true };
}

export interface Job {
  path: string;
  medium: Recording | Song;
  recipe: Recipe;
  signal: AbortSignal;
  /** From 0 to 1. */
  progress(done: number): void;
}

/** Adds the result to the open score as one step, unless it is aborted first. */
export async function make(studio: Studio, { path, medium, recipe, signal, progress }: Job): Promise<void> {
  const { core, editor, files, layout, sounds } = studio;
  const file = { path, relative: files.relative(path) };
  if (recipe.make === "track") {
    await sounds.addTrack(path);
  } else if ("tape" in medium) {
    core.call("voice.begin", { ...file, ...medium.tape.format, ...recipe });
    try {
      for await (const { samples, done } of medium.tape.blocks()) {
        if (signal.aborted) return;
        core.call("voice.hear", {}, samples);
        progress(done);
      }
      editor.apply(`add ${recipe.make}`, { type: "add_heard", duration_ms: medium.durationMs });
    } finally {
      core.call("voice.abandon");
    }
  } else {
    editor.apply("add touch", { type: "add_song_touch", ...file, ...recipe });
  }
  layout.bottom.set("timeline");
}
