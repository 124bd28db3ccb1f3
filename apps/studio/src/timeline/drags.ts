import type { Studio } from "../app/studio";
import type { Diagnostic } from "../core/diagnostic";
import type { Edit } from "../editor/edits";
import type { Drag, Pointer } from "./gestures";

/** A gesture so far, from where it began. */
export interface Proposal {
  edit: Edit;
  text: string;
  /** Where a line is drawn through the lanes. */
  guideMs?: number;
}

/** A drag that is one step of the history. It stops where it was last allowed, or if `isWhole` comes to nothing. */
export function editDrag(
  { editor, notices, view }: Studio,
  label: string,
  propose: (pointer: Pointer) => Proposal,
  isWhole = false,
): Drag {
  let refusal: Diagnostic | null = null;
  let guideMs: number | undefined;
  return {
    scrolls: { across: true },
    move(pointer) {
      const proposal = propose(pointer);
      guideMs = proposal.guideMs;
      refusal = editor.preview(proposal.edit);
      return refusal ? { refusal } : { text: proposal.text };
    },
    finish() {
      if (refusal) notices.tell([refusal]);
      if (refusal && isWhole) editor.cancel();
      else editor.commit(label);
    },
    cancel: () => editor.cancel(),
    paint(brush) {
      if (guideMs === undefined) return;
      brush.ink(refusal ? "--error" : "--accent", 0.6);
      brush.upright(view.sheet.axis.x(guideMs), 0, brush.height);
    },
  };
}

export interface Box {
  /** The corner where it began, which stays on the sheet as that scrolls. */
  anchor(): { x: number; y: number };
  begin(): void;
  select(left: number, top: number, right: number, bottom: number): void;
  cancel(): void;
  /** It was only a click. */
  click(): void;
}

/** The rest of the page hears of the selection once, at the end. */
export function boxDrag({ editor, view }: Studio, box: Box): Drag {
  let corner: Pointer | undefined;
  return {
    scrolls: { across: true, down: true },
    move(pointer) {
      if (!corner) box.begin();
      corner = pointer;
      const { x, y } = box.anchor();
      box.select(
        Math.min(x, pointer.x),
        Math.min(y, pointer.y),
        Math.max(x, pointer.x),
        Math.max(y, pointer.y),
      );
      return undefined;
    },
    finish: () => editor.selected(),
    cancel: box.cancel,
    click: box.click,
    paint(brush) {
      if (!corner) return;
      const { x, y } = box.anchor();
      const area = [
        Math.round(x) + 0.5,
        Math.round(y) + 0.5,
        Math.round(corner.x - x),
        Math.round(corner.y - y),
      ] as const;
      brush.below(view.barHeight.get(), () => {
        brush.ink("--accent", 0.1).fillRect(...area);
        brush.ink("--accent", 0.8).strokeRect(...area);
      });
    },
  };
}
