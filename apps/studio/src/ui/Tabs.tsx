import type { ReactNode } from "react";
import { moveFocus } from "./moveFocus";

interface Props<Tab> {
  label: string;
  tabs: [Tab, ReactNode][];
  shown: Tab;
  onChange(tab: Tab): void;
}

export function Tabs<Tab extends string>({ label, tabs, shown, onChange }: Props<Tab>): ReactNode {
  return (
    <div
      className="tabs"
      role="tablist"
      aria-label={label}
      onKeyDown={(event) => moveFocus(event, "button", "across")?.click()}
    >
      {tabs.map(([tab, title]) => (
        <button
          key={tab}
          type="button"
          role="tab"
          aria-selected={tab === shown}
          tabIndex={tab === shown ? 0 : -1}
          onClick={() => onChange(tab)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
