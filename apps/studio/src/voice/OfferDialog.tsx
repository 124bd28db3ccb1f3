import { type ReactNode, useEffect, useRef, useState } from "react";
import { useStudio } from "../app/studio";
import { type Diagnostic, diagnosticOf } from "../core/diagnostic";
import { briefly } from "../core/time";
import { nameOf } from "../files/paths";
import type { Recording } from "../sound/recording";
import { Song } from "../sound/song";
import { Button } from "../ui/Button";
import { DiagnosticLine } from "../ui/DiagnosticLine";
import { Dialog } from "../ui/Dialog";
import { make, usualRecipe } from "./making";
import { RecipeForm } from "./RecipeForm";

function summaryOf(medium: Recording | Song): string {
  const length = briefly(medium.durationMs);
  if (medium instanceof Song) {
    const count = medium.instruments.length;
    return `${length} · ${count} ${count === 1 ? "instrument" : "instruments"}`;
  }
  const { channels } = medium.tape.format;
  return `${length} · ${["mono", "stereo"][channels - 1] ?? `${channels} channels`}`;
}

/** Asks what to make of a file, and makes it. Closing it abandons that. */
export function OfferDialog({ path, close }: { path: string; close(): void }): ReactNode {
  const studio = useStudio();
  const [medium, setMedium] = useState<Recording | Song | null>(null);
  const [fault, setFault] = useState<Diagnostic | null>(null);
  const [chosen, setChosen] = useState(() => usualRecipe(studio));
  const [done, setDone] = useState<number | null>(null);
  const [abandon] = useState(() => new AbortController());
  const confirm = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    studio.sounds.load(path).then(setMedium, (error) => setFault({ ...diagnosticOf(error), file: path }));
    return () => abandon.abort();
  }, [studio, path, abandon]);
  useEffect(() => {
    if (medium) confirm.current?.focus();
  }, [medium]);

  const isSong = medium instanceof Song;
  const recipe = isSong && chosen.make === "performance" ? { ...chosen, make: "touch" as const } : chosen;
  const isBusy = !fault && (!medium || done !== null);
  const start = (): void => {
    if (!medium) return;
    setFault(null);
    setDone(0);
    make(studio, { path, medium, recipe, signal: abandon.signal, progress: setDone }).then(close, (error) => {
      setFault(diagnosticOf(error));
      setDone(null);
    });
  };
  const footer = (
    <>
      <span className="voice-status muted">
        {isBusy && <progress aria-label={medium ? "Listening" : "Reading"} value={done ?? undefined} />}
        {isBusy ? (medium ? "Listening…" : "Reading…") : medium && summaryOf(medium)}
      </span>
      <Button onClick={() => close()}>Cancel</Button>
      <Button ref={confirm} look="primary" disabled={!medium || isBusy} onClick={start}>
        Add
      </Button>
    </>
  );
  return (
    <Dialog title={`Add ${nameOf(path)}`} width={520} footer={footer} onClose={close}>
      {(medium || !fault) && (
        <fieldset className="voice-choices" aria-label="What to make of it" disabled={isBusy}>
          <RecipeForm recipe={recipe} isSong={isSong} onChange={setChosen} />
        </fieldset>
      )}
      <div role="alert">{fault && <DiagnosticLine item={fault} />}</div>
    </Dialog>
  );
}
