import { type ReactNode, useState } from "react";
import { Guard } from "studio/app/Guard";
import { Search } from "studio/ui/Search";
import { Tabs } from "studio/ui/Tabs";
import { count } from "./figures";
import { NodeFacts, NodesPanel } from "./NodesPanel";
import type { Overview } from "./operator";
import { WorkersPanel } from "./WorkersPanel";

type Tab = "Nodes" | "Workers";

function titleOf(tab: Tab, rows: unknown[]): ReactNode {
  return (
    <>
      {tab} <span className="faint">{count(rows.length)}</span>
    </>
  );
}

/** The workers, and in a cluster the nodes too. */
export function LowerPanel({
  overview: { workers, cluster },
  height,
}: {
  overview: Overview;
  height: number;
}): ReactNode {
  const [chosen, choose] = useState<Tab>("Nodes");
  const [search, setSearch] = useState("");
  const shown = cluster ? chosen : "Workers";
  const heading = cluster ? (
    <Tabs<Tab>
      label="Lists"
      tabs={[
        ["Nodes", titleOf("Nodes", cluster.nodes)],
        ["Workers", titleOf("Workers", workers)],
      ]}
      shown={shown}
      onChange={choose}
    />
  ) : (
    <h2 className="grow">{titleOf("Workers", workers)}</h2>
  );
  return (
    <section className="panel" aria-label={shown} style={{ height }}>
      <div className="panel-bar">
        {heading}
        {cluster && shown === "Nodes" ? (
          <NodeFacts cluster={cluster} />
        ) : (
          <Search
            label="Filter workers"
            placeholder="Id, type, name or address"
            value={search}
            onChange={setSearch}
          />
        )}
      </div>
      <Guard>
        {cluster && shown === "Nodes" ? (
          <NodesPanel cluster={cluster} />
        ) : (
          <WorkersPanel workers={workers} search={search} />
        )}
      </Guard>
    </section>
  );
}
