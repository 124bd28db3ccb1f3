import { PlusIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useStudio } from "../app/studio";
import { Button } from "../ui/Button";
import { NumberInput } from "../ui/NumberInput";
import { TextInput } from "../ui/TextInput";
import type { Control } from "./field";

export function Names({
  value,
  suggestions,
  ...control
}: Control & { value: string[]; suggestions?: string[] }): ReactNode {
  const { dialogs } = useStudio();
  const title = `Add to ${control.label.toLowerCase()}`;
  const add = async (): Promise<void> => {
    const options = (suggestions ?? []).map((each) => ({ value: each }));
    const picked = await dialogs.choose(title, options);
    if (picked !== undefined) control.onCommit([...value, picked]);
  };
  return (
    <div className="tools">
      <TextInput
        {...control}
        value={value.join(", ")}
        title={value.join(", ")}
        onCommit={(text) =>
          control.onCommit(
            text
              .split(",")
              .map((name) => name.trim())
              .filter(Boolean),
          )
        }
      />
      {suggestions && <Button icon={PlusIcon} label={title} onClick={add} />}
    </div>
  );
}

export function Numbers({
  value,
  parts,
  unit,
  label,
  disabled,
  onCommit,
}: Control & { value: number[]; parts: string[]; unit?: string }): ReactNode {
  return (
    <div className="tools numbers">
      {parts.map((part, index) => (
        <NumberInput
          key={part}
          label={`${label} ${part}`}
          title={part}
          unit={parts.length < 3 ? unit : undefined}
          disabled={disabled}
          value={value[index] ?? 0}
          onCommit={(typed) => onCommit(value.map((each, at) => (at === index ? typed : each)))}
        />
      ))}
    </div>
  );
}
