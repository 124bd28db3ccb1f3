import type { Notices } from "../app/notices";
import type { Bytes, Core } from "../core/core";
import { type Diagnostic, diagnosticOf } from "../core/diagnostic";
import { Store } from "../ui/store";
import type { Edit } from "./edits";
import { type Outline, type Selection, showSameTimeline } from "./outline";

/** An item, a whole track, a marker, a repeat, everything, or with none of these nothing. */
export interface Pick {
  track?: number;
  item?: number;
  marker?: number;
  repeat?: number;
  all?: boolean;
  /** Adds it to the selection, or takes it out. */
  toggle?: boolean;
}

/** What the inspector shows while nothing is selected on the timeline. Without one, that is the timeline. */
export type Focus = { effect: string } | { track: number };

/** The core's open score. A change that it refuses is told to the user, and gives false. */
export class Editor {
  /** These two follow each whole step. */
  readonly outline: Store<Outline>;
  readonly selection: Store<Selection>;
  /** It rises at every change of the score, previews included, and when another timeline is shown. */
  readonly revision = new Store(0);
  /** It rises when another score is opened. */
  readonly opened = new Store(0);
  /** It rises when another timeline is shown, before anyone else hears of the outline. */
  readonly switched = new Store(0);
  /** It rises at each step that is made, undone or redone. */
  readonly edited = new Store(0);
  readonly focus = new Store<Focus | null>(null);
  /** A preview is showing, so the score may break a rule. */
  isInGesture = false;

  constructor(
    private readonly core: Core,
    private readonly notices: Notices,
  ) {
    this.outline = new Store(core.call<Outline>("editor.outline"));
    this.selection = new Store(core.call<Selection>("editor.selection"));
    let last = this.outline.get();
    this.outline.subscribe(() => {
      const isSame = showSameTimeline(last, this.outline.get());
      last = this.outline.get();
      if (!isSame) this.switched.set(this.switched.get() + 1);
    });
  }

  /** From a .troupe file, or with none a new score. It throws if that is bad, and otherwise gives its warnings. */
  open(file?: Bytes): Diagnostic[] {
    const { report } = this.core.request("editor.open", {}, file);
    this.replaced();
    return report;
  }

  /** For whoever has had the core open another score. */
  replaced(): void {
    this.focus.set(null);
    this.changed();
    this.opened.set(this.opened.get() + 1);
  }

  /** As a .troupe file. */
  text(): Bytes {
    return this.core.request("editor.text").bytes;
  }

  setSaved(saved: boolean): void {
    this.core.call("editor.set_saved", { saved });
    this.outline.set({ ...this.outline.get(), saved });
  }

  /** One step of the history. `label` follows "Undo", as in "move keys". */
  apply(label: string, edit: Edit, bytes?: ArrayBufferView): boolean {
    return this.edit("editor.apply", { ...edit, label }, bytes);
  }

  /** Shows a gesture so far, from where it began. If that is refused, the last preview stays and this says why. */
  preview(edit: Edit): Diagnostic | null {
    try {
      this.core.call("editor.preview", edit);
    } catch (error) {
      return diagnosticOf(error);
    }
    this.isInGesture = true;
    this.revision.set(this.revision.get() + 1);
    return null;
  }

  /** Makes the gesture one step. */
  commit(label: string): boolean {
    return this.edit("editor.commit", { label });
  }

  cancel(): void {
    this.step("editor.cancel");
  }

  undo(): boolean {
    return this.edit("editor.undo");
  }

  redo(): boolean {
    return this.edit("editor.redo");
  }

  show(timeline: number): void {
    this.focus.set(null);
    this.step("editor.show", { timeline });
  }

  select(pick: Pick = {}): void {
    this.core.call("editor.select", pick);
    this.selected();
  }

  /** Shows an effect or a track in the inspector. */
  inspect(focus: Focus | null): void {
    this.select();
    this.focus.set(focus);
  }

  /** For whoever has had the core change the selection. */
  selected(): void {
    this.selection.set(this.core.call<Selection>("editor.selection"));
  }

  /** For whoever has had the core change the score, or show another timeline. */
  changed(): void {
    this.isInGesture = false;
    this.outline.set(this.core.call<Outline>("editor.outline"));
    this.selected();
    this.revision.set(this.revision.get() + 1);
  }

  private edit(command: string, args?: object, bytes?: ArrayBufferView): boolean {
    const isDone = this.step(command, args, bytes);
    if (isDone) this.edited.set(this.edited.get() + 1);
    return isDone;
  }

  private step(command: string, args?: object, bytes?: ArrayBufferView): boolean {
    try {
      this.notices.tell(this.core.request(command, args, bytes).report);
      return true;
    } catch (error) {
      this.notices.fail(error);
      return false;
    } finally {
      this.changed();
    }
  }
}
