import { ChevronsUpDownIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useStudio } from "../app/studio";
import { Button } from "../ui/Button";
import { NumberInput } from "../ui/NumberInput";
import { TextInput } from "../ui/TextInput";
import { type Control, type FormTarget, type LeafField, type Path, titleOf } from "./field";
import { Names, Numbers } from "./Lists";
import { Slider } from "./Slider";
import { stepOf, useScrub } from "./useScrub";

function Choice({
  value,
  choices,
  label,
  disabled,
  onCommit,
}: Control & { value: string; choices: string[] }): ReactNode {
  return (
    <select
      className="input"
      aria-label={label}
      disabled={disabled}
      value={value}
      onChange={(event) => onCommit(event.target.value)}
    >
      {!choices.includes(value) && (
        <option value={value} disabled>
          Mixed
        </option>
      )}
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {choice.replaceAll("_", " ")}
        </option>
      ))}
    </select>
  );
}

const gentleBezier = [0.4, 0, 0.2, 1];

function EasingChoice({
  value,
  choices,
  ...control
}: Control & { value: string | number[]; choices: string[] }): ReactNode {
  const { onCommit } = control;
  return (
    <div className="easing-choice">
      <Choice
        {...control}
        value={Array.isArray(value) ? "bezier" : value}
        choices={[...choices, "bezier"]}
        onCommit={(name) => onCommit(name === "bezier" ? gentleBezier : name)}
      />
      {Array.isArray(value) &&
        ["x1", "y1", "x2", "y2"].map((handle, index) => (
          <NumberInput
            key={handle}
            label={handle}
            step={0.05}
            value={value[index] ?? 0}
            onCommit={(typed) => onCommit(value.map((each, at) => (at === index ? typed : each)))}
          />
        ))}
    </div>
  );
}

function Text({
  value,
  suggestions,
  placeholder,
  ...control
}: Control & { value: string; suggestions?: string[]; placeholder?: string }): ReactNode {
  const { dialogs } = useStudio();
  const name = control.label.toLowerCase();
  const pick = async (): Promise<void> => {
    const options = (suggestions ?? []).map((each) => ({ value: each }));
    const picked = await dialogs.choose(`Choose the ${name}`, options, { takesAnyText: true });
    if (picked !== undefined) control.onCommit(picked);
  };
  return (
    <div className="tools">
      <TextInput {...control} value={value} title={value} placeholder={placeholder} />
      {suggestions && <Button icon={ChevronsUpDownIcon} label={`Choose the ${name}`} onClick={pick} />}
    </div>
  );
}

export function FieldRow({
  field,
  target,
  path,
}: {
  field: LeafField;
  target: FormTarget;
  path: Path;
}): ReactNode {
  const { title, unit } = titleOf(field);
  const scrub = useScrub(field, target, path);
  const control: Control = {
    label: title,
    disabled: field.set === false && !field.mixed,
    onCommit: (value) => target.set(path, value),
  };
  const placeholder = field.mixed ? "Mixed" : undefined;

  const input = (): ReactNode => {
    switch (field.kind) {
      case "number":
      case "integer":
        return (
          <NumberInput
            {...control}
            unit={unit}
            step={stepOf(field)}
            placeholder={placeholder}
            value={scrub.value ?? (field.mixed ? null : field.value)}
          />
        );
      case "flag":
        return (
          <input
            type="checkbox"
            aria-label={title}
            checked={field.value}
            onChange={(event) => control.onCommit(event.target.checked)}
          />
        );
      case "text":
        return (
          <Text
            {...control}
            value={field.mixed ? "" : field.value}
            placeholder={placeholder}
            suggestions={field.suggestions ?? target.suggestions?.(field.name)}
          />
        );
      case "names":
        return <Names {...control} value={field.value} suggestions={field.suggestions} />;
      case "numbers":
        return <Numbers {...control} value={field.value} parts={field.parts} unit={unit} />;
      case "choice":
        return <Choice {...control} value={field.mixed ? "" : field.value} choices={field.choices} />;
      case "easing":
        return <EasingChoice {...control} value={field.mixed ? "" : field.value} choices={field.choices} />;
    }
  };
  return (
    <div className={field.label ? "field wide" : "field"}>
      <span className="field-title">
        {field.set !== undefined && (
          <input
            type="checkbox"
            aria-label={`Override ${title.toLowerCase()}`}
            checked={field.set}
            onChange={(event) => target.set(path, event.target.checked ? field.value : null)}
          />
        )}
        <span title={title} {...scrub.handle}>
          {title}
        </span>
      </span>
      {input()}
      {field.range && typeof field.value === "number" && (
        <Slider
          label={`${title} slider`}
          value={field.value}
          range={field.range}
          target={target}
          path={path}
        />
      )}
    </div>
  );
}
