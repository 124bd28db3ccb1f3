import "./clips.css";
import { ClapperboardIcon, LoaderIcon, SearchXIcon } from "lucide-react";
import { type ReactNode, type UIEvent, useEffect, useState } from "react";
import { useStudio } from "../app/studio";
import { Empty } from "../ui/Empty";
import { moveFocus } from "../ui/moveFocus";
import { matches, Search } from "../ui/Search";
import { useStore } from "../ui/store";
import { ClipCard } from "./ClipCard";

const pageSize = 60;

function NoClips({ isReading, hasAny }: { isReading: boolean; hasAny: boolean }): ReactNode {
  if (isReading) return <Empty icon={LoaderIcon} title="Reading the folder" />;
  if (hasAny) return <Empty icon={SearchXIcon} title="No clip matches" />;
  return (
    <Empty icon={ClapperboardIcon} title="No clips yet">
      Drop in a folder of clips, scores or haptic files to browse them here.
    </Empty>
  );
}

export function ClipsPanel(): ReactNode {
  const { clips, editor, files } = useStudio();
  const entries = useStore(clips.entries);
  const unread = useStore(clips.unread);
  const source = useStore(files.score.source);
  const { timelines, shown } = useStore(editor.outline);
  const [query, setQuery] = useState("");
  const [listed, setListed] = useState(pageSize);
  useEffect(() => void clips.scan(), [clips]);

  const found = entries.filter(({ name, path }) => matches(`${name} ${path}`, query));
  const search = (text: string): void => {
    setQuery(text);
    setListed(pageSize);
  };
  const listMore = ({ currentTarget: list }: UIEvent): void => {
    if (listed < found.length && list.scrollTop + 2 * list.clientHeight > list.scrollHeight)
      setListed(listed + pageSize);
  };
  return (
    <>
      <div className="tools clips-bar">
        <Search label="Search the clips" value={query} onChange={search} />
        <span className="faint" role="status" aria-label="Clips found" aria-busy={unread !== 0}>
          {found.length.toLocaleString("en")}
          {unread !== 0 && "…"}
        </span>
      </div>
      {found.length === 0 ? (
        <NoClips isReading={unread !== 0} hasAny={entries.length > 0} />
      ) : (
        <ul
          key={query}
          className="scroll clips"
          aria-label="Clips"
          onScroll={listMore}
          onKeyDown={(event) => moveFocus(event, ".clip-open") ?? moveFocus(event, ".clip-open", "across")}
        >
          {found.slice(0, listed).map((entry) => (
            <ClipCard
              key={`${entry.path}\n${entry.name}`}
              entry={entry}
              isOpen={entry.path === source && entry.name === timelines[shown]?.name}
            />
          ))}
        </ul>
      )}
    </>
  );
}
