import "./character.css";
import { EllipsisIcon, Redo2Icon, SaveIcon, Undo2Icon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Studio, useStudio } from "../app/studio";
import { Button } from "../ui/Button";
import { MenuButton, type MenuItem } from "../ui/Menu";
import { useStore } from "../ui/store";
import { PartEditor } from "./PartEditor";
import { PartList } from "./PartList";
import type { Part } from "./sheetEditor";

function fileItems({ cast, dialogs, notices }: Studio): MenuItem[] {
  const discard = async (): Promise<void> => {
    const answer = await dialogs.ask({
      title: `Discard the edits to ${cast.actor.get().name}?`,
      text: "This cannot be undone.",
      answers: [{ value: "discard", label: "Discard", danger: true }],
    });
    if (answer) await cast.discardEdits();
  };
  return [
    { label: "Save as…", run: () => notices.attempt(() => cast.save(true)) },
    { label: "Download a copy", run: () => cast.file.download() },
    {
      label: "Discard edits…",
      divided: true,
      disabled: cast.sheet.outline.get().saved,
      run: () => notices.attempt(discard),
    },
  ];
}

function Parts(): ReactNode {
  const { lists } = useStore(useStudio().cast.sheet.outline);
  const [part, setPart] = useState<Part | null>(null);
  const [isOpen, setOpen] = useState(false);
  const list = lists.find((each) => each.list === part?.list);
  const isThere = list === undefined || (part?.index ?? 0) < list.names.length;
  const open = (next: Part): void => {
    setPart(next);
    setOpen(true);
  };
  if (!part || !isOpen || !isThere) return <PartList last={part} onOpen={open} />;
  return (
    <PartEditor
      key={`${part.list} ${part.index}`}
      part={part}
      list={list}
      onOpen={open}
      onClose={() => setOpen(false)}
    />
  );
}

export function CharacterPanel(): ReactNode {
  const studio = useStudio();
  const { cast, notices } = studio;
  const actor = useStore(cast.actor);
  const { undo, redo, saved } = useStore(cast.sheet.outline);
  const isStale = useStore(cast.file.isStale);
  return (
    <section className="character" aria-label="Character editor">
      <header className="tools character-bar">
        <strong title={actor.source}>{actor.name}</strong>
        {!saved && (
          <span
            className="character-unsaved"
            role="img"
            aria-label="Unsaved character"
            title="Unsaved edits"
          />
        )}
        <span className="grow" />
        <Button
          icon={Undo2Icon}
          label={`Character: undo ${undo ?? ""}`.trim()}
          disabled={undo === null}
          onClick={() => cast.sheet.undo()}
        />
        <Button
          icon={Redo2Icon}
          label={`Character: redo ${redo ?? ""}`.trim()}
          disabled={redo === null}
          onClick={() => cast.sheet.redo()}
        />
        <Button
          icon={SaveIcon}
          label="Save the character"
          onClick={() => notices.attempt(() => cast.save())}
        />
        <MenuButton icon={EllipsisIcon} label="More for the character" items={() => fileItems(studio)} />
      </header>
      {isStale && (
        <p className="character-stale" role="status">
          Its file has been changed elsewhere. Saving will ask first.
        </p>
      )}
      <Parts key={actor.model_revision} />
    </section>
  );
}
