import "./library.css";
import { PlusIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useStudio } from "../app/studio";
import { MenuButton } from "../ui/Menu";
import { moveFocus } from "../ui/moveFocus";
import { matches, Search } from "../ui/Search";
import { useStore } from "../ui/store";
import { type Entry, sectionsOf } from "./entries";
import { LibraryRow } from "./LibraryRow";
import { newItems } from "./newItems";

const mostListed = 300;

const whenEmpty: Record<string, string> = {
  Effects: "None yet. Make one with New, and drag it onto the timeline.",
  Media: "Drop audio, video or MIDI anywhere on the page.",
};

/** The score's timelines and effects, and the folder's media. */
export function LibraryPanel(): ReactNode {
  const studio = useStudio();
  const outline = useStore(studio.editor.outline);
  const focus = useStore(studio.editor.focus);
  const sections = sectionsOf(outline, useStore(studio.sounds.media));
  const [query, setQuery] = useState("");
  const isCurrent = ({ timeline, cargo }: Entry): boolean =>
    timeline === outline.shown ||
    ("effect" in cargo && focus !== null && "effect" in focus && focus.effect === cargo.effect);
  return (
    <>
      <div className="tools library-tools">
        <Search label="Search the library" value={query} onChange={setQuery} />
        <MenuButton icon={PlusIcon} items={() => newItems(studio)}>
          New
        </MenuButton>
      </div>
      <nav
        className="scroll library"
        aria-label="Library"
        onKeyDown={(event) => moveFocus(event, "section > .row")}
      >
        {Object.entries(sections).map(([title, entries]) => {
          const found = entries.filter(({ name }) => matches(name, query));
          return (
            <section key={title} aria-label={title}>
              <h3 className="heading">{title}</h3>
              {found.slice(0, mostListed).map((entry) => (
                <LibraryRow key={entry.name} entry={entry} isCurrent={isCurrent(entry)} />
              ))}
              {found.length > mostListed && (
                <p className="faint">Search for the other {found.length - mostListed}.</p>
              )}
              {found.length === 0 && (
                <p className="faint">{entries.length > 0 ? "Nothing matches." : whenEmpty[title]}</p>
              )}
            </section>
          );
        })}
      </nav>
    </>
  );
}
