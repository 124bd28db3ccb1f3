import { FileDownIcon } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useStudio } from "../app/studio";
import { dropped } from "./arrivals";

/** Takes files that are dropped anywhere on the page, and says so while they are held over it. */
export function DropZone(): ReactNode {
  const { files, notices } = useStudio();
  // Entering a child comes before leaving its parent, so the page is left when the count is back at 0.
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: "dragenter" | "dragleave" | "dragover" | "drop",
      act: (transfer: DataTransfer) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        act(event.dataTransfer);
      };
      window.addEventListener(type, listener, { signal: listening.signal });
    };
    on("dragenter", () => setDepth((before) => before + 1));
    on("dragleave", () => setDepth((before) => Math.max(0, before - 1)));
    on("dragover", (transfer) => {
      transfer.dropEffect = "copy";
    });
    on("drop", (transfer) => {
      setDepth(0);
      void notices.attempt(async () => files.intake.take(await dropped(transfer)));
    });
    // A drag that is cancelled may never leave, but the pointer is not reported during one.
    window.addEventListener("pointermove", () => setDepth(0), { signal: listening.signal });
    return () => listening.abort();
  }, [files, notices]);
  return (
    depth > 0 && (
      <div className="drop-zone">
        <div>
          <FileDownIcon aria-hidden />
          <strong>Drop to bring it in</strong>
          <p>Scores, clips and haptics · avatars and puppets · sound, video and MIDI</p>
          <p className="faint">
            {files.hasServer
              ? "A copy goes into the opened folder."
              : "It stays in this browser. Nothing is uploaded."}
          </p>
        </div>
      </div>
    )
  );
}
