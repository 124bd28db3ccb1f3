import type { Command } from "../app/commands";
import type { Studio } from "../app/studio";

/** Each goes to the character while that is what was last edited and has a step to take, and otherwise to the score. */
export function addHistoryCommands({ cast: { sheet }, commands, editor }: Studio): void {
  const command = (action: "undo" | "redo", verb: string, keys: string[]): Command => {
    const target = () => (sheet.isLatest.get() && sheet.outline.get()[action] !== null ? sheet : editor);
    const step = (): string | null => target().outline.get()[action];
    return {
      id: `edit.${action}`,
      group: "Edit",
      get label() {
        return `${verb} ${step() ?? ""}`.trim();
      },
      keys,
      enabled: () => step() !== null,
      run: () => target()[action](),
    };
  };
  commands.add(command("undo", "Undo", ["Mod+Z"]), command("redo", "Redo", ["Mod+Shift+Z", "Mod+Y"]));
}
