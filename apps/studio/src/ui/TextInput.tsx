import { type ComponentProps, type KeyboardEvent, type ReactNode, useRef, useState } from "react";

export interface TextInputProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  label: string;
  value: string;
  /** At Enter or on leaving, if it was changed. It then shows `value` again, so a refusal puts the old text back. */
  onCommit(text: string): void;
}

export function TextInput({
  label,
  value,
  onCommit,
  onKeyDown,
  onBlur,
  className = "",
  ...rest
}: TextInputProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const isDirty = useRef(false);
  const finish = (keep: boolean): void => {
    const commits = keep && isDirty.current;
    isDirty.current = false;
    setTyped(null);
    if (commits && typed !== null && typed !== value) onCommit(typed);
  };
  const press = (event: KeyboardEvent<HTMLInputElement>): void => {
    onKeyDown?.(event);
    // Such as Save, which should take in what was typed.
    const isCommand = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
    if (event.key !== "Enter" && event.key !== "Escape" && !isCommand) return;
    finish(event.key !== "Escape");
    if (!event.currentTarget.closest("dialog")) event.currentTarget.blur();
  };
  return (
    <input
      className={`input ${className}`}
      aria-label={label}
      spellCheck={false}
      autoComplete="off"
      value={typed ?? value}
      onChange={(event) => {
        isDirty.current = true;
        setTyped(event.target.value);
      }}
      onFocus={(event) => event.target.select()}
      onBlur={(event) => {
        finish(true);
        onBlur?.(event);
      }}
      onKeyDown={press}
      {...rest}
    />
  );
}
