import {
  ChevronLeftIcon,
  CopyIcon,
  EllipsisIcon,
  ListPlusIcon,
  PinIcon,
  PlayIcon,
  Trash2Icon,
} from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { useStudio } from "../app/studio";
import { Form } from "../form/Form";
import { titleOf } from "../form/field";
import { Button } from "../ui/Button";
import { MenuButton, type MenuItem } from "../ui/Menu";
import { useStore } from "../ui/store";
import { Components } from "./Components";
import type { Part, SheetList } from "./sheetEditor";
import { useAudition } from "./useAudition";

declare module "../editor/edits" {
  interface Edits {
    launch_emote: { emote: string; time_ms: number };
  }
}

interface Props {
  part: Part;
  /** Settings are in none. */
  list?: SheetList;
  onOpen(part: Part): void;
  onClose(): void;
}

export function PartEditor({ part, list, onOpen, onClose }: Props): ReactNode {
  const { cast, editor, transport } = useStudio();
  const { sheet } = cast;
  useStore(sheet.outline);
  const [plays, setPlays] = useState(0);
  const back = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => back.current?.focus(), []);
  useAudition(part, plays);

  const { fields, components } = sheet.describe(part);
  const name = list?.names[part.index ?? 0] ?? titleOf({ name: part.list }).title;
  const launch = () =>
    editor.apply(`add ${name}`, {
      type: "launch_emote",
      emote: name,
      time_ms: transport.cursor.get().written_ms,
    });
  const items = ({ noun, names }: SheetList): MenuItem[] => [
    {
      label: "Duplicate",
      icon: CopyIcon,
      run: () =>
        sheet.apply(`duplicate ${noun}`, part, { edit: "duplicate" }) &&
        onOpen({ ...part, index: names.length }),
    },
    {
      label: "Remove",
      icon: Trash2Icon,
      run: () => sheet.apply(`remove ${noun}`, part, { edit: "remove" }) && onClose(),
    },
  ];
  return (
    <>
      <div className="tools part-bar">
        <Button ref={back} icon={ChevronLeftIcon} label="Back to the list" onClick={onClose} />
        <h3 className="grow" title={name}>
          {name}
        </h3>
        {components && (
          <>
            <Button
              icon={PinIcon}
              label="Hold it on the stage"
              pressed={plays === 0}
              onClick={() => setPlays(0)}
            />
            <Button icon={PlayIcon} label="Play it once" onClick={() => setPlays(plays + 1)} />
          </>
        )}
        {part.list === "emotes" && (
          <Button icon={ListPlusIcon} label="Add to the timeline at the cursor" onClick={launch} />
        )}
        {list && (
          <MenuButton icon={EllipsisIcon} label={`More for this ${list.noun}`} items={() => items(list)} />
        )}
      </div>
      <div className="scroll character-body">
        <Form fields={fields} target={sheet.formTarget(part)} />
        {components && <Components part={part} components={components} />}
      </div>
    </>
  );
}
