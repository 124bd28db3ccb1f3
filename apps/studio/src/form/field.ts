import type { Json } from "../core/core";

interface Named {
  /** As the file spells it. */
  name: string;
  /** Shown as it is, in place of the name. */
  label?: string;
}

interface Leaf<Kind, Value> extends Named {
  kind: Kind;
  value: Value;
  /** Given if it can be unset. While it is, `value` is what stands in. */
  set?: boolean;
  /** The selected things differ in it. */
  mixed?: boolean;
  /** What text may be set to, to pick from. */
  suggestions?: string[];
  /** The ends of a number's slider. */
  range?: [number, number];
}

export type LeafField =
  | Leaf<"number" | "integer", number | string | null>
  | (Leaf<"numbers", number[]> & { parts: string[] })
  | Leaf<"flag", boolean>
  | Leaf<"text", string>
  | Leaf<"names", string[]>
  | (Leaf<"choice", string> & { choices: string[] })
  | (Leaf<"easing", string | number[]> & { choices: string[] });

export interface GroupField extends Named {
  kind: "group";
  fields: Field[];
}

export interface ListField extends Named {
  kind: "list";
  count: number;
  /** Empty if there are too many to show. */
  entries: Field[][];
}

/** One member of a record, as src/studio/form.hpp describes it. */
export type Field = LeafField | GroupField | ListField;

export type Path = (string | number)[];

/** What a form changes. A path that ends at a list adds an entry, and one that ends at an entry removes it. */
export interface FormTarget {
  set(path: Path, value: Json): void;
  /** For dragging a number's label. */
  gesture?: { preview(path: Path, value: number): boolean; commit(path: Path): void; cancel(): void };
  /** What a text field may be set to, to pick from. */
  suggestions?(name: string): string[] | undefined;
}

/** What every input of a form is given. */
export interface Control {
  label: string;
  disabled: boolean;
  onCommit(value: Json): void;
}

const units: Record<string, string> = { ms: "ms", deg: "°", mm: "mm", hz: "Hz", percent: "%" };

/** A member's name, such as "hold_ms", as its title and its unit. */
export function titleOf({ name, label }: Named): { title: string; unit?: string } {
  if (label) return { title: label };
  const words = name.split("_");
  const unit = words.length > 1 ? units[words.at(-1) ?? ""] : undefined;
  const title = words.slice(0, unit ? -1 : undefined).join(" ");
  return { title: title.charAt(0).toUpperCase() + title.slice(1), unit };
}

/** For the step of the history that sets this member. */
export function labelOf(path: Path): string {
  const name = path.findLast((step) => typeof step === "string") ?? "";
  return `set ${titleOf({ name }).title.toLowerCase()}`;
}
