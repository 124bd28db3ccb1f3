import { SearchXIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Empty } from "studio/ui/Empty";
import { moveFocus } from "studio/ui/moveFocus";
import { Search } from "studio/ui/Search";
import { useStore } from "studio/ui/store";
import { Tabs } from "studio/ui/Tabs";
import { count } from "./figures";
import { useInspector } from "./inspector";
import type { Colouring, Group } from "./legend";
import type { Mark } from "./operator";
import { More, mostRows, Swatch, typeTitle } from "./parts";

const colourings: [Colouring, string][] = [
  ["type", "By type"],
  ["mover", "By authority"],
];

function Groups({ groups }: { groups: Group[] }): ReactNode {
  const { legend } = useInspector();
  const titleOf = (name: string): string =>
    legend.colouring.get() === "type" ? typeTitle(name) : name || "No writer";
  const names = groups.map(({ name }) => name);
  return (
    <fieldset className="legend" aria-label="Legend">
      <label className="row">
        <input
          type="checkbox"
          checked={groups.every(({ isShown }) => isShown)}
          onChange={({ target }) => legend.show(names, target.checked)}
        />
        <span className="grow muted">All</span>
        <span className="faint">{count(groups.reduce((sum, { marks }) => sum + marks.length, 0))}</span>
      </label>
      {groups.slice(0, mostRows).map(({ name, colour, isShown, marks }) => (
        <label key={name} className="row" title={name}>
          <input
            type="checkbox"
            style={{ accentColor: colour }}
            checked={isShown}
            onChange={({ target }) => legend.show([name], target.checked)}
          />
          <span className="grow">{titleOf(name)}</span>
          <span className="faint">{count(marks.length)}</span>
        </label>
      ))}
      <More total={groups.length} />
    </fieldset>
  );
}

/** Ids are decimal and too long for a double. */
const byId = (a: Mark, b: Mark): number => a.id.length - b.id.length || (a.id < b.id ? -1 : 1);

function Marks({ marks }: { marks: Mark[] }): ReactNode {
  const { watch, legend, camera } = useInspector();
  const selection = useStore(watch.selection);
  const colouring = legend.colouring.get();
  return (
    <nav
      className="scroll marks"
      aria-label="Shown entities"
      onKeyDown={(event) => moveFocus(event, "button")}
    >
      {marks
        .sort(byId)
        .slice(0, mostRows)
        .map((mark) => (
          <button
            key={mark.id}
            type="button"
            className="row"
            aria-current={selection?.kind === "entity" && selection.id === mark.id}
            onClick={() => {
              watch.select({ kind: "entity", id: mark.id });
              camera.change({ x: mark.x, z: mark.z });
            }}
          >
            <Swatch colour={legend.colourOf(colouring, mark[colouring])} />
            <span className="grow">{typeTitle(mark.type)}</span>
            <span className="faint">#{mark.id}</span>
          </button>
        ))}
      <More total={marks.length} />
    </nav>
  );
}

export function EntitiesPanel(): ReactNode {
  const { legend } = useInspector();
  const groups = useStore(legend.groups);
  const search = useStore(legend.search);
  return (
    <>
      <div className="panel-bar">
        <Tabs
          label="Colours"
          tabs={colourings}
          shown={useStore(legend.colouring)}
          onChange={(colouring) => legend.colouring.set(colouring)}
        />
      </div>
      <div className="filter">
        <Search
          label="Filter entities"
          placeholder="Id, type or worker"
          value={search}
          onChange={(text) => legend.search.set(text)}
        />
      </div>
      {groups.length > 0 && <Groups groups={groups} />}
      {groups.length > 0 && <Marks marks={legend.shownMarks()} />}
      {groups.length === 0 && search && <Empty icon={SearchXIcon} title="No entity matches" />}
    </>
  );
}
