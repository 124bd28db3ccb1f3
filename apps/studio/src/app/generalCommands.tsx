import type { Store } from "../ui/store";
import type { Command } from "./commands";
import { HelpSheet } from "./HelpSheet";
import { Palette } from "./Palette";
import type { Studio } from "./studio";

function showing<Tab extends string>(shown: Store<Tab>, tab: NoInfer<Tab>, key: string): Command {
  return {
    id: `view.${tab}`,
    group: "View",
    label: `Show the ${tab}`,
    keys: [key],
    run: () => shown.set(tab),
  };
}

export function addGeneralCommands({ commands, layout, dialogs }: Studio): void {
  commands.add(
    { ...showing(layout.side, "library", "1"), divided: true },
    showing(layout.side, "clips", "2"),
    showing(layout.side, "character", "3"),
    showing(layout.bottom, "timeline", "4"),
    showing(layout.bottom, "curves", "5"),
    showing(layout.bottom, "problems", "6"),
    {
      id: "view.theme",
      group: "View",
      label: "Light theme",
      divided: true,
      checked: () => layout.theme.get() === "light",
      run: () => layout.theme.set(layout.theme.get() === "light" ? "dark" : "light"),
    },
    {
      id: "help.palette",
      group: "Help",
      label: "Find a command…",
      keys: ["Mod+K"],
      run: () => dialogs.show((close) => <Palette onClose={close} />),
    },
    {
      id: "help.shortcuts",
      group: "Help",
      label: "Shortcuts…",
      keys: ["?", "F1"],
      run: () => dialogs.show((close) => <HelpSheet onClose={close} />),
    },
  );
}
