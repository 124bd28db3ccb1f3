import type { Studio } from "../app/studio";
import type { Json } from "../core/core";
import type { Focus } from "../editor/editor";
import { type Field, type FormTarget, labelOf, type Path } from "../form/field";

declare module "../editor/edits" {
  interface Edits {
    set_member: { path: Path; value: Json; effect?: string; track?: number };
  }
}

/** Changes what the inspector shows, whose fields these are. */
export function scoreTarget(studio: Studio, focus: Focus | null, fields: Field[]): FormTarget {
  const { editor, files, notices, cast, clips, sounds } = studio;
  const edit = (path: Path, value: Json) => ({ type: "set_member" as const, ...focus, path, value });
  const { items, markers, repeat } = editor.selection.get();
  const isEffect = focus !== null && "effect" in focus && items + markers === 0 && repeat === null;

  const set = async (path: Path, value: Json): Promise<void> => {
    // A waveform's samples are read again whenever it changes.
    const source = fields.find((field) => field.name === "path");
    const file = isEffect && source?.kind === "text" && (path[0] === "path" ? String(value) : source.value);
    const reading = file ? files.read(files.resolve(file)) : undefined;
    const bytes = reading && (await (path[0] === "path" ? reading : reading.catch(() => undefined)));
    if (editor.apply(labelOf(path), edit(path, value), bytes) && isEffect && path[0] === "name")
      editor.focus.set({ effect: String(value) });
  };
  const suggestions = (name: string): string[] | undefined => {
    const { effects, timelines, shown } = editor.outline.get();
    if (name === "effect")
      return [...effects, ...timelines.filter((_, index) => index !== shown)].map((each) => each.name);
    if (name === "path") return sounds.media.get().map((path) => files.relative(path));
    if (name === "sound") return [...new Set([...sounds.names.get(), ...clips.soundNames.get()])];
    return { channel: cast.actor.get().channels, emote: cast.actor.get().emotes }[name];
  };
  return {
    set: (path, value) => notices.attempt(() => set(path, value)),
    suggestions,
    gesture: {
      preview: (path, value) => editor.preview(edit(path, value)) === null,
      commit: (path) => editor.commit(labelOf(path)),
      cancel: () => editor.cancel(),
    },
  };
}
