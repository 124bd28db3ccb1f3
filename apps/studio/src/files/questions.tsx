import { type FormEvent, type ReactNode, useId, useState } from "react";
import type { Studio } from "../app/studio";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { isPlainPath, nameOf } from "./paths";

interface PathProps {
  initial: string;
  extension: string;
  onClose(path?: string): void;
}

function PathDialog({ initial, extension, onClose }: PathProps): ReactNode {
  const [typed, setTyped] = useState(initial);
  const form = useId();
  const name = typed.trim().replaceAll("\\", "/");
  const isValid = isPlainPath(name) && !nameOf(name).startsWith(".");
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (isValid) onClose(name.toLowerCase().endsWith(extension) ? name : name + extension);
  };
  return (
    <Dialog
      title="Save as"
      width={420}
      onClose={onClose}
      footer={
        <>
          <Button onClick={() => onClose()}>Cancel</Button>
          <Button look="primary" type="submit" form={form} disabled={!isValid}>
            Save
          </Button>
        </>
      }
    >
      <form id={form} className="file-form" onSubmit={submit}>
        <input
          className="input"
          aria-label="File name"
          aria-invalid={!isValid}
          spellCheck={false}
          autoComplete="off"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onFocus={({ target }) =>
            target.setSelectionRange(typed.lastIndexOf("/") + 1, typed.lastIndexOf("."))
          }
          data-autofocus
        />
        <p className="faint">
          {isValid || !name
            ? `Put a folder in front to save there, as in takes/first${extension}.`
            : "The name must stay inside the opened folder, and not begin with a dot."}
        </p>
      </form>
    </Dialog>
  );
}

export function askForPath(studio: Studio, initial: string, extension: string): Promise<string | undefined> {
  return studio.dialogs.show<string>((close) => (
    <PathDialog initial={initial} extension={extension} onClose={close} />
  ));
}

/** `other` is the answer that replaces nothing. */
export function askToReplace<Other extends string>(
  studio: Studio,
  path: string,
  other: { value: Other; label: string },
): Promise<"mine" | Other | undefined> {
  return studio.dialogs.ask<"mine" | Other>({
    title: `${nameOf(path)} already exists`,
    text: "Replacing it loses what it holds now.",
    answers: [{ value: "mine", label: "Replace it", danger: true }, other],
  });
}

export function askAboutUnkept(studio: Studio, path: string): Promise<"download" | "discard" | undefined> {
  return studio.dialogs.ask({
    title: `Your edits to ${nameOf(path)} could not be kept`,
    text: "They are not saved, and this browser has no copy to bring back. Download one before you go on, or they will be lost.",
    answers: [
      { value: "discard", label: "Discard", danger: true },
      { value: "download", label: "Download" },
    ],
  });
}

/** `wasRead` tells a file that has changed from one that merely has the same name. */
export function askAboutConflict(
  studio: Studio,
  path: string,
  wasRead: boolean,
): Promise<"mine" | "theirs" | "elsewhere" | undefined> {
  const elsewhere = { value: "elsewhere", label: "Save as…" } as const;
  if (!wasRead) return askToReplace(studio, path, elsewhere);
  return studio.dialogs.ask({
    title: `${nameOf(path)} has changed`,
    text: "Another program or tab has saved it since you opened it. Keeping yours replaces theirs, and taking theirs throws away your edits. To have both, save under another name.",
    answers: [
      { value: "theirs", label: "Take theirs", danger: true },
      { value: "mine", label: "Keep mine", danger: true },
      elsewhere,
    ],
  });
}

/** True if a download is wanted. */
export async function askWithoutServer(studio: Studio): Promise<boolean> {
  const answer = await studio.dialogs.ask({
    title: "The server has stopped",
    text: (
      <>
        You can keep working: this browser holds your edits. To save them, run <code>troupe studio</code> on
        the same folder and open the address that it prints. They will be there.
      </>
    ),
    answers: [{ value: "download", label: "Download a copy" }],
  });
  return answer !== undefined;
}
