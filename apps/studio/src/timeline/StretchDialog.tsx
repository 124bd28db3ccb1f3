import { type FormEvent, type ReactNode, useId, useState } from "react";
import { useStudio } from "../app/studio";
import { type Diagnostic, diagnostic } from "../core/diagnostic";
import { Button } from "../ui/Button";
import { DiagnosticLine } from "../ui/DiagnosticLine";
import { Dialog } from "../ui/Dialog";
import { numberIn } from "../ui/NumberInput";

/** Stretches the selection from its start. */
export function StretchDialog({ onClose }: { onClose(): void }): ReactNode {
  const { editor } = useStudio();
  const form = useId();
  const [text, setText] = useState("2");
  const [refusal, setRefusal] = useState<Diagnostic | null>(null);
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    const factor = numberIn(text);
    const refused =
      typeof factor === "number"
        ? editor.preview({ type: "stretch", pivot_ms: editor.selection.get().start_ms ?? 0, factor })
        : diagnostic({ cause: "the factor must be a number" });
    setRefusal(refused);
    if (refused) return;
    editor.commit("stretch");
    onClose();
  };
  const footer = (
    <>
      <Button onClick={() => onClose()}>Cancel</Button>
      <Button look="primary" type="submit" form={form}>
        Stretch
      </Button>
    </>
  );
  return (
    <Dialog title="Stretch in time" width={340} footer={footer} onClose={onClose}>
      <form id={form} className="stretch-form" onSubmit={submit}>
        <label className="check">
          Factor
          <input
            className="input"
            inputMode="decimal"
            data-autofocus
            value={text}
            onFocus={(event) => event.target.select()}
            onChange={(event) => setText(event.target.value)}
          />
        </label>
        <p className="faint">2 takes twice as long, and 0.5 half as long. The start stays.</p>
        {refusal && <DiagnosticLine item={refusal} />}
      </form>
    </Dialog>
  );
}
