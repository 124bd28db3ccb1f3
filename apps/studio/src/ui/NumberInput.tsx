import type { KeyboardEvent, ReactNode } from "react";
import { TextInput, type TextInputProps } from "./TextInput";

interface Props extends Omit<TextInputProps, "value" | "onCommit" | "step"> {
  value: number | string | null;
  unit?: string;
  /** For the up and down keys. Shift makes it ten times as much. */
  step?: number;
  /** Text that is no number is passed on as it is, for the core to take, as "endless", or to refuse. */
  onCommit(value: number | string): void;
}

export function NumberInput({ value, unit, step = 1, onCommit, ...rest }: Props): ReactNode {
  const press = (event: KeyboardEvent): void => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (direction === undefined || typeof value !== "number" || rest.readOnly) return;
    event.preventDefault();
    onCommit(tidy(value + direction * step * (event.shiftKey ? 10 : 1)));
  };
  return (
    <span className="number">
      <TextInput
        inputMode="decimal"
        value={typeof value === "number" ? String(tidy(value)) : (value ?? "")}
        onCommit={(text) => onCommit(numberIn(text))}
        onKeyDown={press}
        {...rest}
      />
      {unit && <span className="unit">{unit}</span>}
    </span>
  );
}

/** Without the noise that a float picks up as a double. */
export function tidy(value: number): number {
  return Number(value.toFixed(Math.abs(value) < 0.001 ? 9 : 5));
}

/** A comma is a decimal point, unless it sets off thousands. */
export function numberIn(text: string): number | string {
  const bare = text.trim();
  const plain = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(bare)
    ? bare.replaceAll(",", "")
    : bare.replace(",", ".");
  return plain !== "" && Number.isFinite(Number(plain)) ? Number(plain) : bare;
}
