import "./form.css";
import { PlusIcon, Trash2Icon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/Button";
import { FieldRow } from "./FieldRow";
import { type Field, type FormTarget, type ListField, type Path, titleOf } from "./field";

interface Props {
  target: FormTarget;
  /** Of the record that holds the fields. */
  path?: Path;
}

function List({ field, target, path = [] }: Props & { field: ListField }): ReactNode {
  const { title } = titleOf(field);
  const own = [...path, field.name];
  const isShown = field.entries.length === field.count;
  return (
    <section className="form-section" aria-label={title}>
      <header>
        <h3 className="heading grow">{title}</h3>
        {isShown ? (
          <Button
            icon={PlusIcon}
            label={`Add to ${title.toLowerCase()}`}
            onClick={() => target.set(own, null)}
          />
        ) : (
          <span className="faint">{field.count.toLocaleString("en")}</span>
        )}
      </header>
      {field.entries.map((fields, index) => (
        <div key={index} className="form-entry">
          <Form fields={fields} target={target} path={[...own, index]} />
          <Button
            icon={Trash2Icon}
            label={`Remove ${index + 1} of ${title.toLowerCase()}`}
            onClick={() => target.set([...own, index], null)}
          />
        </div>
      ))}
    </section>
  );
}

/** Single values come first, since a group may be long. */
export function Form({ fields, target, path = [] }: Props & { fields: Field[] }): ReactNode {
  return (
    <div className="form">
      {fields.map(
        (field) =>
          field.kind !== "group" &&
          field.kind !== "list" && (
            <FieldRow key={field.name} field={field} target={target} path={[...path, field.name]} />
          ),
      )}
      {fields.map((field) => {
        if (field.kind === "list") return <List key={field.name} field={field} target={target} path={path} />;
        if (field.kind !== "group") return null;
        return (
          <section key={field.name} className="form-section" aria-label={titleOf(field).title}>
            <header>
              <h3 className="heading">{titleOf(field).title}</h3>
            </header>
            <Form fields={field.fields} target={target} path={[...path, field.name]} />
          </section>
        );
      })}
    </div>
  );
}
