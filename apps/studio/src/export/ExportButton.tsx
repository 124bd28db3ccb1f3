import { ShareIcon } from "lucide-react";
import type { ReactNode } from "react";
import { CommandButton } from "../app/CommandButton";
import type { Studio } from "../app/studio";
import { ExportDialog } from "./ExportDialog";

export function addExportCommand({ commands, dialogs }: Studio): void {
  commands.add({
    id: "file.export",
    group: "File",
    label: "Export…",
    keys: ["Mod+E"],
    divided: true,
    run: () => dialogs.show((close) => <ExportDialog onClose={close} />),
  });
}

export function ExportButton(): ReactNode {
  return (
    <CommandButton command="file.export" look="primary" icon={ShareIcon}>
      Export
    </CommandButton>
  );
}
