import type { Commands } from "../app/commands";
import type { Editor } from "./editor";

export function addHistoryCommands(commands: Commands, editor: Editor): void {
  commands.add(
    {
      id: "edit.undo",
      group: "Edit",
      get label() {
        return `Undo ${editor.outline.get().undo ?? ""}`.trim();
      },
      keys: ["Mod+Z"],
      enabled: () => editor.outline.get().undo !== null,
      run: () => editor.undo(),
    },
    {
      id: "edit.redo",
      group: "Edit",
      get label() {
        return `Redo ${editor.outline.get().redo ?? ""}`.trim();
      },
      keys: ["Mod+Shift+Z", "Mod+Y"],
      enabled: () => editor.outline.get().redo !== null,
      run: () => editor.redo(),
    },
  );
}
