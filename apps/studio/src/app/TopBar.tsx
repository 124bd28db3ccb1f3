import { CircleHelpIcon, MoonIcon, Redo2Icon, SunIcon, Undo2Icon } from "lucide-react";
import type { ReactNode } from "react";
import { ExportButton } from "../export/ExportButton";
import { FileTitle } from "../files/FileTitle";
import { MenuButton, type MenuItem } from "../ui/Menu";
import { useStore } from "../ui/store";
import { VoiceButtons } from "../voice/VoiceButtons";
import { CommandButton } from "./CommandButton";
import { type Group, groups } from "./commands";
import logo from "./logo.svg";
import { useStudio } from "./studio";

export function TopBar(): ReactNode {
  const { cast, commands, editor, layout } = useStudio();
  useStore(editor.outline);
  useStore(cast.sheet.outline);
  useStore(cast.sheet.isLatest);
  const theme = useStore(layout.theme);
  const itemsOf = (group: Group): MenuItem[] =>
    commands.all
      .get()
      .filter((command) => command.group === group && !command.minor)
      .map((command) => commands.menuItemOf(command));
  return (
    <header className="top-bar">
      <nav className="tools" aria-label="Menus">
        <img src={logo} alt="Troupe" width={22} height={22} />
        {groups.map((group) => (
          <MenuButton key={group} look="quiet" items={() => itemsOf(group)}>
            {group}
          </MenuButton>
        ))}
      </nav>
      <FileTitle />
      <div className="tools">
        <CommandButton command="edit.undo" icon={Undo2Icon} />
        <CommandButton command="edit.redo" icon={Redo2Icon} />
        <span className="divider" />
        <VoiceButtons />
        <CommandButton
          command="view.theme"
          icon={theme === "dark" ? SunIcon : MoonIcon}
          pressed={undefined}
        />
        <CommandButton command="help.shortcuts" icon={CircleHelpIcon} />
        <ExportButton />
      </div>
    </header>
  );
}
