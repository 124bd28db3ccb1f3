import { SquareIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { useStore } from "../ui/store";
import { LevelMeter } from "./LevelMeter";
import type { Recorder } from "./recorder";

interface Props {
  recorder: Recorder;
  close(answer: "keep" | "discard"): void;
}

function Elapsed({ recorder }: { recorder: Recorder }): ReactNode {
  const seconds = Math.floor(useStore(recorder.elapsedMs) / 1000);
  return (
    <span role="timer" aria-label="Time recorded">
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
    </span>
  );
}

/** Only Discard throws the take away. */
export function RecordDialog({ recorder, close }: Props): ReactNode {
  const footer = (
    <>
      <Button onClick={() => close("discard")}>Discard</Button>
      <Button look="primary" icon={SquareIcon} data-autofocus onClick={() => close("keep")}>
        Stop and keep
      </Button>
    </>
  );
  return (
    <Dialog title="Recording" width={400} footer={footer} onClose={() => close("keep")}>
      <div className="voice-take">
        <Elapsed recorder={recorder} />
        <LevelMeter microphone={recorder.microphone} />
      </div>
      <p className="muted">Say your line. It is kept as a WAV file beside the score.</p>
    </Dialog>
  );
}
