import { PlusIcon } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { useStudio } from "../app/studio";
import { titleOf } from "../form/field";
import { Button } from "../ui/Button";
import { moveFocus } from "../ui/moveFocus";
import { matches, Search } from "../ui/Search";
import { useStore } from "../ui/store";
import { chooseTarget } from "./chooseTarget";
import type { Part, SheetList } from "./sheetEditor";

interface Props {
  /** The one that was open before, which gets the focus back. */
  last: Part | null;
  onOpen(part: Part): void;
}

export function PartList({ last, onOpen }: Props): ReactNode {
  const studio = useStudio();
  const { sheet } = studio.cast;
  const { lists, settings } = useStore(sheet.outline);
  const [query, setQuery] = useState("");
  const lastChip = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => lastChip.current?.focus(), []);

  const add = async ({ list, noun, names }: SheetList): Promise<void> => {
    const target = list === "pools" ? {} : await chooseTarget(studio, `What should the new ${noun} move?`);
    if (target && sheet.apply(`add ${noun}`, { list }, { edit: "add", ...target }))
      onOpen({ list, index: names.length });
  };
  const chip = (name: string, part: Part): ReactNode =>
    matches(`${part.list} ${name}`, query) && (
      <button
        key={`${part.list} ${part.index}`}
        ref={part.list === last?.list && part.index === last.index ? lastChip : undefined}
        type="button"
        className="chip"
        title={name}
        onClick={() => onOpen(part)}
      >
        {name}
      </button>
    );
  const section = (title: string, chips: ReactNode[], action?: ReactNode): ReactNode =>
    (!query || chips.some(Boolean)) && (
      <section
        key={title}
        className="form-section"
        aria-label={title}
        onKeyDown={(event) => moveFocus(event, ".chip", "across")}
      >
        <header>
          <h3 className="heading grow">{title}</h3>
          {action}
        </header>
        <div className="chips">{chips}</div>
      </section>
    );
  const sections = [
    ...lists.map((each) =>
      section(
        titleOf({ name: each.list }).title,
        each.names.map((name, index) => chip(name, { list: each.list, index })),
        <Button icon={PlusIcon} label={`Add ${each.noun}`} onClick={() => add(each)} />,
      ),
    ),
    section(
      "Behaviour",
      settings.map((list) => chip(titleOf({ name: list }).title, { list })),
    ),
  ];
  return (
    <>
      <div className="tools character-search">
        <Search label="Search the character" value={query} onChange={setQuery} />
      </div>
      <div className="scroll character-body">
        {sections.some(Boolean) ? sections : <p className="empty">Nothing matches.</p>}
      </div>
    </>
  );
}
