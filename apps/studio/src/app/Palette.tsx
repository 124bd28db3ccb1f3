import type { ReactNode } from "react";
import { Chooser } from "../ui/Chooser";
import { Keys } from "../ui/Keys";
import { isEnabled } from "./commands";
import { useStudio } from "./studio";

/** Every command, by name. */
export function Palette({ onClose }: { onClose(): void }): ReactNode {
  const { commands } = useStudio();
  const options = commands.all
    .get()
    .filter(isEnabled)
    .map(({ id, group, label, keys }) => ({
      value: id,
      label: `${group}: ${label}`,
      detail: <Keys chord={keys?.[0]} />,
    }));
  const choose = (id?: string): void => {
    onClose();
    if (id) commands.run(id);
  };
  return <Chooser title="Find a command" options={options} onClose={choose} />;
}
