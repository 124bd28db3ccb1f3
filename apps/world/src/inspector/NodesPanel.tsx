import { ArrowUpRightIcon } from "lucide-react";
import type { ReactNode } from "react";
import { count, duration } from "./figures";
import { useInspector } from "./inspector";
import { colourOfNode, inOrder } from "./legend";
import type { Cluster, ClusterNode } from "./operator";
import { Lag, Swatch } from "./parts";
import { nodeTitle } from "./shards";

const titles = ["Node", "State", "Shards", "Entities", "Workers", "Lag", "Inspector"];

const states: Record<ClusterNode["state"], [title: string, look: string]> = {
  starting: ["Starting", "worrying"],
  serving: ["Serving", "good"],
  draining: ["Draining", "worrying"],
  silent: ["Silent", "bad"],
};

/** Undefined unless it is on the web. */
function inspectorAt(base: string, token: string): URL | undefined {
  try {
    const url = new URL(`inspector.html#token=${token}`, base.replace(/\/*$/, "/"));
    return ["http:", "https:"].includes(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}

function InspectorLink({ url }: { url: string }): ReactNode {
  const address = inspectorAt(url, useInspector().login.token.get() ?? "");
  if (!address) return <span className="faint">{url || "No address"}</span>;
  return (
    <a className="node-link" href={address.href} target="_blank" rel="noreferrer">
      <span className="clipped">{address.host}</span>
      <ArrowUpRightIcon aria-hidden />
    </a>
  );
}

function Row({ node, isThis }: { node: ClusterNode; isThis: boolean }): ReactNode {
  const [state, look] = states[node.state];
  return (
    <tr>
      <td>
        <span className="node-name">
          <Swatch colour={colourOfNode(node.id)} />
          {nodeTitle(node.id)}
        </span>
      </td>
      <td>
        <span className={`pill ${look}`}>{state}</span>
      </td>
      <td>{count(node.shards)}</td>
      <td>{count(node.entities)}</td>
      <td>{count(node.workers)}</td>
      <td>{isThis ? <span className="faint">–</span> : <Lag ms={node.lag_ms} />}</td>
      <td>{isThis ? <span className="faint">This one</span> : <InspectorLink url={node.url} />}</td>
    </tr>
  );
}

export function NodeFacts({ cluster }: { cluster: Cluster }): ReactNode {
  const unheld = cluster.shards.filter(({ node }) => !node).length;
  const facts = [
    ["Ghosts", count(cluster.ghosts), "This node’s copies of other nodes’ entities"],
    ["Departures", count(cluster.departures), "Entities that this node has handed to others"],
    ["Arrivals", count(cluster.arrivals), "Entities that others have handed to this node"],
    [
      "Lease",
      duration(Math.max(0, Math.floor(cluster.lease_ms / 1000) * 1000)),
      "How long this node may write, unless it renews its lease",
    ],
  ];
  return (
    <>
      {unheld > 0 && <span className="pill bad">Shards with no node: {unheld}</span>}
      <dl className="node-facts">
        {facts.map(([label, value, meaning]) => (
          <div key={label} title={meaning}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

export function NodesPanel({ cluster }: { cluster: Cluster }): ReactNode {
  return (
    <div className="scroll">
      <table className="roll nodes">
        <thead>
          <tr>
            {titles.map((title) => (
              <th key={title} scope="col" className="heading">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...cluster.nodes]
            .sort((a, b) => inOrder(a.id, b.id))
            .map((node) => (
              <Row key={node.id} node={node} isThis={node.id === cluster.node} />
            ))}
        </tbody>
      </table>
    </div>
  );
}
