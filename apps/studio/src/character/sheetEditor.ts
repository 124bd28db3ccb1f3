import type { Studio } from "../app/studio";
import type { Json } from "../core/core";
import { type Field, type FormTarget, type LeafField, labelOf, type Path } from "../form/field";
import { Store } from "../ui/store";

/** A part of a sheet, by its list in a file. Settings such as "gaze" have no index. */
export interface Part {
  list: string;
  index?: number;
  component?: number;
}

/** Something of the model that a component moves. */
export interface Target {
  kind: string;
  target: string;
}

export interface ComponentSummary extends Target {
  enabled: boolean;
  /** The field that says how far it goes. */
  extent: LeafField | null;
}

export interface SheetList {
  list: string;
  noun: string;
  names: string[];
}

interface SheetOutline {
  lists: SheetList[];
  settings: string[];
  undo: string | null;
  redo: string | null;
  saved: boolean;
}

type SheetEdit =
  | { edit: "set"; path: Path; value: Json }
  | ({ edit: "add" } & Partial<Target>)
  | { edit: "duplicate" | "remove" };

/** Edits the character that is on the stage. A change that the core refuses is told to the user, and gives false. */
export class SheetEditor {
  readonly outline: Store<SheetOutline>;
  /** Whether it was edited more lately than the score, and so is what Undo and Save mean. */
  readonly isLatest = new Store(false);
  /** A preview is showing. */
  isInGesture = false;

  constructor(private readonly studio: Studio) {
    const { core, editor } = studio;
    this.outline = new Store(core.call<SheetOutline>("sheet.outline"));
    for (const store of [editor.edited, editor.opened]) store.subscribe(() => this.isLatest.set(false));
  }

  refresh(): void {
    this.outline.set(this.studio.core.call<SheetOutline>("sheet.outline"));
  }

  setSaved(saved: boolean): void {
    this.outline.set(this.studio.core.call<SheetOutline>("sheet.set_saved", { saved }));
  }

  describe(part: Part): { fields: Field[]; components?: ComponentSummary[] } {
    return this.studio.core.call("sheet.part", part);
  }

  targets(): Target[] {
    return this.studio.core.call<Target[]>("sheet.targets");
  }

  /** One step of the history. */
  apply(label: string, part: Part, edit: SheetEdit): boolean {
    try {
      this.studio.core.call("sheet.preview", { ...part, ...edit });
    } catch (error) {
      this.studio.notices.fail(error);
      return false;
    }
    this.change("sheet.commit", { label });
    return true;
  }

  cancel(): void {
    this.change("sheet.cancel");
  }

  undo(): void {
    this.change("sheet.undo");
  }

  redo(): void {
    this.change("sheet.redo");
  }

  formTarget(part: Part): FormTarget {
    const preview = (path: Path, value: number): boolean => {
      try {
        this.change("sheet.preview", { ...part, edit: "set", path, value });
        return true;
      } catch {
        return false; // A drag stops at the last value that was allowed.
      }
    };
    return {
      set: (path, value) => this.apply(labelOf(path), part, { edit: "set", path, value }),
      gesture: {
        preview,
        commit: (path) => this.change("sheet.commit", { label: labelOf(path) }),
        cancel: () => this.cancel(),
      },
    };
  }

  private change(command: string, args?: object): void {
    this.studio.core.call(command, args);
    this.isInGesture = command === "sheet.preview";
    this.isLatest.set(true);
    this.studio.cast.changed();
  }
}
