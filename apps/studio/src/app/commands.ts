import type { MenuItem } from "../ui/Menu";
import { Store } from "../ui/store";
import type { Notices } from "./notices";
import { chordOf, takesKey } from "./shortcuts";

export const groups = ["File", "Edit", "Play", "Timeline", "View", "Stage", "Voice", "Help"] as const;
export type Group = (typeof groups)[number];

/** Something that the user can do. Each is in its group's menu, the palette and, with keys, the help sheet. */
export interface Command {
  id: string;
  group: Group;
  label: string;
  /** Such as "Mod+Shift+Z", "Alt+ArrowLeft", "Space" or "?". Mod is Ctrl, or Command on a Mac. */
  keys?: string[];
  run(): unknown;
  enabled?(): boolean;
  checked?(): boolean;
  /** It begins a new section of its menu. */
  divided?: boolean;
  /** It is left out of the menus, as a step of the arrow keys is. */
  minor?: boolean;
}

export class Commands {
  readonly all = new Store<Command[]>([]);

  constructor(private readonly notices: Notices) {
    window.addEventListener("keydown", (event) => this.press(event));
  }

  /** Returns what takes them away again. */
  add(...commands: Command[]): () => void {
    this.all.set([...this.all.get(), ...commands]);
    return () => this.all.set(this.all.get().filter((command) => !commands.includes(command)));
  }

  find(id: string): Command | undefined {
    return this.all.get().find((command) => command.id === id);
  }

  run(id: string): void {
    const command = this.find(id);
    if (command && isEnabled(command)) void this.notices.attempt(() => command.run());
  }

  menuItemOf(command: Command): MenuItem {
    return {
      label: command.label,
      chord: command.keys?.[0],
      checked: command.checked?.(),
      disabled: !isEnabled(command),
      divided: command.divided,
      run: () => this.run(command.id),
    };
  }

  private press(event: KeyboardEvent): void {
    if (event.defaultPrevented || takesKey(event)) return;
    const chord = chordOf(event);
    const matches = this.all.get().filter((command) => command.keys?.includes(chord));
    if (matches.length === 0) return;
    event.preventDefault();
    const command = matches.find(isEnabled);
    if (command) this.run(command.id);
  }
}

export function isEnabled(command: Command): boolean {
  return command.enabled?.() ?? true;
}
