import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { Dialog } from "./Dialog";
import { matches, Search } from "./Search";

export interface Option {
  value: string;
  label?: string;
  detail?: ReactNode;
}

interface Props {
  title: string;
  options: Option[];
  /** What is typed may be chosen too. */
  takesAnyText?: boolean;
  onClose(value?: string): void;
}

const mostListed = 200;

/** A dialog that picks one of many by typing. */
export function Chooser({ title, options, takesAnyText, onClose }: Props): ReactNode {
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const id = useId();
  const found = options.filter(({ value, label }) => matches(label ?? value, query)).slice(0, mostListed);
  const typed = query.trim();
  if (takesAnyText && typed && !found.some(({ value }) => value === typed))
    found.push({ value: typed, detail: "as typed" });

  const press = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
    if (step === undefined && event.key !== "Enter") return;
    event.preventDefault();
    if (!found[active]) return;
    if (step === undefined) onClose(found[active].value);
    else setActive((active + step) % found.length);
  };
  const search = (text: string): void => {
    setQuery(text);
    setActive(0);
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <Search
        label={title}
        value={query}
        onChange={search}
        onKeyDown={press}
        aria-activedescendant={`${id}${active}`}
        data-autofocus
      />
      <div className="chooser" role="listbox" aria-label={title}>
        {found.map(({ value, label, detail }, index) => (
          <button
            key={value}
            id={`${id}${index}`}
            type="button"
            role="option"
            className="row"
            tabIndex={-1}
            aria-selected={index === active}
            ref={(row) => {
              if (index === active) row?.scrollIntoView({ block: "nearest" });
            }}
            onClick={() => onClose(value)}
          >
            <span className="grow">{label ?? value}</span>
            <span className="faint">{detail}</span>
          </button>
        ))}
        {found.length === 0 && <p className="empty">Nothing matches.</p>}
      </div>
    </Dialog>
  );
}
