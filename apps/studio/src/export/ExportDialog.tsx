import "./export.css";
import { DownloadIcon, FolderInputIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Studio, useStudio } from "../app/studio";
import { type Diagnostic, diagnosticOf } from "../core/diagnostic";
import { Button } from "../ui/Button";
import { DiagnosticLine } from "../ui/DiagnosticLine";
import { Dialog } from "../ui/Dialog";
import { NumberInput } from "../ui/NumberInput";
import { downloadExport, saveExport } from "./deliver";
import { type Format, families, titleOfFormat } from "./formats";
import { LossReport } from "./LossReport";
import { useExport, type Wish } from "./useExport";

/** That of the file which was opened, or else the first for what is on the stage. */
function likelyExtension({ cast, editor, files }: Studio, formats: Format[]): string {
  const source = files.score.source.get().toLowerCase();
  const own = formats.filter(({ family, extension }) => family !== "score" && source.endsWith(extension));
  const { tracks, effects } = editor.outline.get();
  const isTouch = (name: string): boolean =>
    effects.some((each) => each.name === name && each.actuator !== null);
  const isOnlyTouch =
    tracks.some(({ launches }) => launches?.some(isTouch)) &&
    tracks.every(({ type, launches }) => type === "media" || launches?.every(isTouch));
  const forStage = cast.actor.get().model === "robot" ? ".json" : ".glb";
  return own.at(-1)?.extension ?? (isOnlyTouch ? ".ahap" : forStage);
}

function Formats({
  formats,
  chosen,
  onChoose,
}: {
  formats: Format[];
  chosen: string;
  onChoose(extension: string): void;
}): ReactNode {
  return (
    <div className="export-formats" role="radiogroup" aria-label="Format">
      {Object.entries(families).map(([family, title]) => (
        <div key={family}>
          <h3 className="heading">{title}</h3>
          {formats
            .filter((format) => format.family === family)
            .map(({ name, extension }) => (
              <label key={extension} className="row">
                <input
                  type="radio"
                  name="format"
                  checked={extension === chosen}
                  data-autofocus={extension === chosen || undefined}
                  onChange={() => onChoose(extension)}
                />
                <span className="grow">{titleOfFormat(name, extension)}</span>
                <span className="faint">{extension}</span>
              </label>
            ))}
        </div>
      ))}
    </div>
  );
}

export function ExportDialog({ onClose }: { onClose(): void }): ReactNode {
  const studio = useStudio();
  const { core, editor, files } = studio;
  const [formats] = useState(() => core.call<Format[]>("exporting.formats"));
  const [wish, setWish] = useState<Wish>(() => ({
    extension: likelyExtension(studio, formats),
    all: false,
    until_ms: null,
  }));
  const [fault, setFault] = useState<Diagnostic | null>(null);
  const made = useExport(wish);
  const format = formats.find(({ extension }) => extension === wish.extension);
  const { timelines, shown } = editor.outline.get();
  const isReady = made !== null && made.files.length > 0;

  const change = (parts: Partial<Wish>): void => {
    setFault(null);
    setWish({ ...wish, ...parts });
  };
  const download = (): void => {
    if (made && format) downloadExport(studio, format, made.files);
    onClose();
  };
  const save = async (): Promise<void> => {
    try {
      if (made && format && (await saveExport(studio, format, made.files))) onClose();
    } catch (error) {
      setFault(diagnosticOf(error));
    }
  };
  const footer = (
    <>
      <span className="grow faint" role="status">
        {fault ? (
          <DiagnosticLine item={fault} />
        ) : (
          !files.hasServer && "Saving into a folder needs troupe studio."
        )}
      </span>
      <Button icon={FolderInputIcon} disabled={!isReady || !files.hasServer} onClick={save}>
        Save to folder
      </Button>
      <Button icon={DownloadIcon} look="primary" disabled={!isReady} onClick={download}>
        Download
      </Button>
    </>
  );
  return (
    <Dialog title="Export" width={800} footer={footer} onClose={onClose}>
      <div className="export">
        <Formats formats={formats} chosen={wish.extension} onChoose={(extension) => change({ extension })} />
        <div className="export-main">
          <div className="export-options">
            <label>
              Timelines
              <select
                className="input"
                value={wish.all ? "all" : "one"}
                onChange={(event) => change({ all: event.target.value === "all" })}
              >
                <option value="one">{timelines[shown]?.name}</option>
                {timelines.length > 1 && <option value="all">All {timelines.length} timelines</option>}
              </select>
            </label>
            <div>
              End time
              <NumberInput
                label="End time"
                unit="ms"
                step={100}
                placeholder="Its own end"
                value={wish.until_ms}
                onCommit={(typed) => change({ until_ms: typed === "" ? null : typed })}
              />
            </div>
          </div>
          <LossReport made={made} />
        </div>
      </div>
    </Dialog>
  );
}
