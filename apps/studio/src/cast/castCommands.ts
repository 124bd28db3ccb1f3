import type { Studio } from "../app/studio";

export function pickCharacter({ cast, notices }: Studio, source: string): Promise<void> {
  return notices.attempt(() => cast.load(source), "The character could not be loaded");
}

export async function chooseCharacter(studio: Studio): Promise<void> {
  const options = studio.cast.choices().map(({ source, name, kind }) => ({
    value: source,
    label: kind === "built-in" ? name : source,
    detail: kind,
  }));
  const source = await studio.dialogs.choose("Choose a character", options);
  if (source !== undefined) await pickCharacter(studio, source);
}

export function addCastCommands(studio: Studio): void {
  studio.commands.add(
    {
      id: "cast.choose",
      group: "Stage",
      label: "Choose a character…",
      run: () => chooseCharacter(studio),
    },
    {
      id: "cast.save",
      group: "Stage",
      label: "Save the character",
      run: () => studio.cast.save(),
    },
  );
}
