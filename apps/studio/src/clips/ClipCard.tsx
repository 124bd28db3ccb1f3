import { CircleAlertIcon, PlusIcon } from "lucide-react";
import { memo, type ReactNode, useEffect, useRef, useState } from "react";
import { useStudio } from "../app/studio";
import { diagnosticOf } from "../core/diagnostic";
import { briefly, type Length } from "../core/time";
import { extensionOf, nameOf } from "../files/paths";
import { Button } from "../ui/Button";
import type { ClipEntry } from "./clips";
import { playThumbnail } from "./thumbnail";

/** The robot's screen, in pixels. */
const size = { width: 184, height: 96 };
const mayBreakHere = "\u200b";

/** As much of the file's name as the clip's own does not already say. */
function fileOf({ name, path }: ClipEntry): string {
  const extension = extensionOf(path);
  return nameOf(path) === name + extension ? extension.slice(1) : nameOf(path);
}

export const ClipCard = memo(function ClipCard({
  entry,
  isOpen,
}: {
  entry: ClipEntry;
  isOpen: boolean;
}): ReactNode {
  const { clips, notices } = useStudio();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [length, setLength] = useState<Length>();
  const [playFault, setPlayFault] = useState<string>();
  const fault = entry.fault?.cause ?? playFault;

  useEffect(() => {
    const element = canvas.current;
    if (!element || entry.fault) return;
    let inSight: AbortController | undefined;
    const observer = new IntersectionObserver((changes) => {
      inSight?.abort();
      if (!changes.at(-1)?.isIntersecting) return;
      inSight = new AbortController();
      playThumbnail(clips, entry, element, inSight.signal, setLength).catch((error: unknown) =>
        setPlayFault(diagnosticOf(error).cause),
      );
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      inSight?.abort();
    };
  }, [clips, entry]);

  return (
    <li className="clip">
      <button
        type="button"
        className="clip-open"
        aria-label={`Open ${entry.name}`}
        aria-current={isOpen}
        title={[entry.name, entry.path, fault].filter(Boolean).join("\n")}
        onClick={() => notices.attempt(() => clips.open(entry))}
      >
        <span className="clip-picture">
          <canvas ref={canvas} {...size} />
          {fault && <CircleAlertIcon aria-label={fault} />}
        </span>
        <span className="clip-name">{entry.name.replaceAll("_", `_${mayBreakHere}`)}</span>
        <span className="faint">
          {fault
            ? "Cannot be played"
            : [length !== undefined && briefly(length), fileOf(entry)].filter(Boolean).join(" · ")}
        </span>
      </button>
      {!entry.fault && (
        <Button
          icon={PlusIcon}
          look="plain"
          label={`Add ${entry.name} to the score`}
          onClick={() => notices.attempt(() => clips.add(entry))}
        />
      )}
    </li>
  );
});
