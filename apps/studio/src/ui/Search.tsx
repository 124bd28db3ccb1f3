import { SearchIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

interface Props extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  onChange(text: string): void;
}

export function Search({ label, onChange, ...rest }: Props): ReactNode {
  return (
    <label className="search">
      <SearchIcon aria-hidden />
      <input
        className="input"
        aria-label={label}
        placeholder="Search"
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
    </label>
  );
}

/** Whether `text` holds every word of `query`, in any order and letter case. */
export function matches(text: string, query: string): boolean {
  const lower = text.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lower.includes(word));
}
