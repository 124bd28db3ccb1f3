import type { ReactNode } from "react";
import { Dialog } from "../ui/Dialog";
import { Keys } from "../ui/Keys";
import { useStore } from "../ui/store";
import { groups } from "./commands";
import { useStudio } from "./studio";

export function HelpSheet({ onClose }: { onClose(): void }): ReactNode {
  const commands = useStore(useStudio().commands.all).filter((command) => command.keys);
  return (
    <Dialog title="Shortcuts" width={980} onClose={onClose}>
      <div className="help-sheet">
        {groups.map((group) => {
          const own = commands.filter((command) => command.group === group);
          if (own.length === 0) return null;
          return (
            <section key={group}>
              <h3 className="heading">{group}</h3>
              {own.map(({ id, label, keys }) => (
                <p key={id}>
                  <span>{label.replace("…", "")}</span>
                  <Keys chord={keys?.[0]} />
                </p>
              ))}
            </section>
          );
        })}
      </div>
    </Dialog>
  );
}
