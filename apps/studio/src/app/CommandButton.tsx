import type { ReactNode } from "react";
import { Button, type ButtonProps } from "../ui/Button";
import { useStore } from "../ui/store";
import { isEnabled } from "./commands";
import { useStudio } from "./studio";

/** Its parent must watch whatever makes the command enabled or checked. */
export function CommandButton({ command: id, ...rest }: ButtonProps & { command: string }): ReactNode {
  const { commands } = useStudio();
  useStore(commands.all);
  const command = commands.find(id);
  if (!command) return null;
  return (
    <Button
      label={command.label}
      chord={command.keys?.[0]}
      disabled={!isEnabled(command)}
      pressed={command.checked?.()}
      onClick={() => commands.run(id)}
      {...rest}
    />
  );
}
