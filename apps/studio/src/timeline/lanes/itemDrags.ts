import type { Studio } from "../../app/studio";
import type { Pick } from "../../editor/editor";
import type { Edit } from "../../editor/edits";
import { roundTo, type Span, signed, spell } from "../axis";
import { editDrag } from "../drags";
import type { Drag, Pointer } from "../gestures";
import { type CoreSpan, type Mark, spanOf } from "./marks";

/** A lane is too low to set a magnitude finely, so its whole range takes a longer drag. */
const fullMagnitudePx = 100;

export function shiftEdit({ view }: Studio, byMs: number): Edit {
  return { type: view.ripples.get() ? "ripple_shift" : "shift", by_ms: byMs };
}

/** A press selects, or with Ctrl or Shift toggles. A drag then moves all that is selected. */
export function selectAndMove(studio: Studio, pick: Pick, wasSelected: boolean, down: Pointer): Drag {
  const { editor, view } = studio;
  const toggle = down.mod || down.shift;
  if (!wasSelected) editor.select({ ...pick, toggle });
  const snap = view.snap("selection");
  const downMs = view.axis.ms(down.x);
  const startMs = editor.selection.get().start_ms ?? 0;
  const drag = editDrag(studio, "move", (pointer) => {
    const byMs = Math.max(-startMs, snap.shift(view.axis.ms(pointer.x) - downMs, pointer));
    const guideMs = startMs + byMs;
    return { edit: shiftEdit(studio, byMs), text: `${spell(guideMs)} ms (${signed(byMs)})`, guideMs };
  });
  return { ...drag, click: () => wasSelected && editor.select({ ...pick, toggle }) };
}

export function durationDrag(studio: Studio, pick: Pick, down: Pointer): Drag {
  const { core, view } = studio;
  const { startMs, endMs } = spanOf(core.call<CoreSpan>("lanes.item", pick));
  const snap = view.snap("selection");
  const downMs = view.axis.ms(down.x);
  return editDrag(studio, "change duration", (pointer) => {
    const guideMs = Math.max(startMs, snap.time(endMs + view.axis.ms(pointer.x) - downMs, pointer));
    return {
      edit: { type: "lengthen", by_ms: guideMs - endMs },
      text: `Lasts ${spell(guideMs - startMs)} ms`,
      guideMs,
    };
  });
}

export function magnitudeDrag(studio: Studio, mark: Mark, down: Pointer): Drag {
  const perPx = mark.fullMagnitude / fullMagnitudePx;
  const drag = editDrag(studio, "change magnitude", (pointer) => {
    const by = roundTo((down.y - pointer.y) * perPx, perPx);
    return { edit: { type: "strengthen", by }, text: `Magnitude ${signed(by)}` };
  });
  return { ...drag, scrolls: undefined };
}

/** One end of the selection follows the pointer, and the other stays. */
export function stretchDrag(studio: Studio, span: Span, end: keyof Span, down: Pointer): Drag {
  const { view } = studio;
  const pivotMs = end === "endMs" ? span.startMs : span.endMs;
  const snap = view.snap("selection");
  const downMs = view.axis.ms(down.x);
  return editDrag(studio, "stretch", (pointer) => {
    const guideMs = snap.time(span[end] + view.axis.ms(pointer.x) - downMs, pointer);
    const factor = (guideMs - pivotMs) / (span[end] - pivotMs);
    return {
      edit: { type: "stretch", pivot_ms: pivotMs, factor },
      text: `Stretch × ${spell(factor)}`,
      guideMs,
    };
  });
}
