import "./files.css";
import { FileClockIcon, LoaderCircleIcon, TriangleAlertIcon, UnplugIcon } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useStudio } from "../app/studio";
import { Button } from "../ui/Button";
import { Store, useStore } from "../ui/store";
import { nameOf } from "./paths";
import { askWithoutServer } from "./questions";

const never = new Store(false);

/** The one thing about the file that most needs the user's attention, if any does. */
function Trouble({ isSaved }: { isSaved: boolean }): ReactNode {
  const studio = useStudio();
  const { commands, files, notices } = studio;
  const { drafts, server } = files.workspace;
  const fault = useStore(drafts.fault);
  const isGone = useStore(server?.isGone ?? never);
  const isStale = useStore(files.score.isStale);
  if (fault) {
    return (
      <Button
        className="trouble"
        icon={TriangleAlertIcon}
        onClick={() => notices.fail(fault, "Save before you close this tab")}
      >
        Edits are not being kept
      </Button>
    );
  }
  if (isGone) {
    return (
      <Button
        className="trouble"
        icon={UnplugIcon}
        onClick={async () => (await askWithoutServer(studio)) && files.score.download()}
      >
        Server stopped
      </Button>
    );
  }
  return (
    isStale && (
      <Button
        className="trouble"
        icon={FileClockIcon}
        onClick={() => (isSaved ? commands.run("file.revert") : notices.attempt(() => files.score.save()))}
      >
        {isSaved ? "Changed elsewhere: reload" : "Changed elsewhere"}
      </Button>
    )
  );
}

export function FileTitle(): ReactNode {
  const { commands, editor, files } = useStudio();
  const path = useStore(files.path);
  const source = useStore(files.score.source);
  const progress = useStore(files.intake.progress);
  const { saved } = useStore(editor.outline);
  const { site } = files.workspace;
  useEffect(() => {
    document.title = `${saved ? "" : "• "}${nameOf(path)} – Troupe`;
  }, [path, saved]);
  return (
    <div className="file-title">
      <Button
        look="quiet"
        className="file-name"
        title={
          site.server ? `${site.folder}/${path}` : `${path}, kept in this browser. Saving downloads it too.`
        }
        onClick={() => commands.run("file.open")}
      >
        <strong>{nameOf(path)}</strong>
        {source !== path && <span className="faint">from {nameOf(source)}</span>}
        {!saved && <span className="unsaved" role="img" aria-label="Unsaved edits" />}
      </Button>
      <div className="file-state" aria-live="polite">
        {progress ? (
          <span className="file-progress">
            <LoaderCircleIcon aria-hidden /> <span>{progress}</span>
          </span>
        ) : (
          <Trouble isSaved={saved} />
        )}
      </div>
    </div>
  );
}
