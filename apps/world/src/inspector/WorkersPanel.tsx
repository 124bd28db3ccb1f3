import { ArrowDownIcon, ArrowUpIcon, SearchXIcon, UsersIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Empty } from "studio/ui/Empty";
import { matches } from "studio/ui/Search";
import { useStore } from "studio/ui/store";
import { age, count, size } from "./figures";
import { useInspector } from "./inspector";
import { inOrder } from "./legend";
import type { Worker } from "./operator";
import { Lag, More, mostRows, WorkerLink } from "./parts";

interface Column {
  title: string;
  /** Text goes from A to Z, and numbers from the largest. */
  isNumber: boolean;
  order(a: Worker, b: Worker): number;
  cell(worker: Worker): ReactNode;
}

function textColumn(title: string, text: (worker: Worker) => string, cell: Column["cell"] = text): Column {
  return { title, isNumber: false, order: (a, b) => inOrder(text(a), text(b)), cell };
}

function numberColumn(
  title: string,
  value: (worker: Worker) => number,
  shown: (value: number) => ReactNode,
): Column {
  return {
    title,
    isNumber: true,
    order: (a, b) => value(b) - value(a),
    cell: (worker) => shown(value(worker)),
  };
}

const byId = textColumn(
  "Worker",
  ({ id }) => id,
  ({ id }) => <WorkerLink id={id} />,
);
const columns = [
  byId,
  textColumn("Type", ({ type, name }) => (name ? `${type} · ${name}` : type)),
  numberColumn(
    "Lag",
    ({ lag_ms }) => lag_ms,
    (ms) => <Lag ms={ms} />,
  ),
  numberColumn("Queued", ({ queued_bytes }) => queued_bytes, size),
  numberColumn("In view", ({ entities_in_view }) => entities_in_view, count),
  numberColumn("Writes", ({ components_written }) => components_written, count),
  numberColumn("Online", ({ connected_ms }) => connected_ms, age),
];

function Table({ workers }: { workers: Worker[] }): ReactNode {
  const { watch } = useInspector();
  const selection = useStore(watch.selection);
  const [sorted, setSorted] = useState(byId);
  const [Arrow, direction] = sorted.isNumber
    ? [ArrowDownIcon, "descending" as const]
    : [ArrowUpIcon, "ascending" as const];
  const rows = [...workers].sort((a, b) => sorted.order(a, b) || byId.order(a, b)).slice(0, mostRows);
  return (
    <div className="scroll">
      <table className="roll workers">
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.title} scope="col" aria-sort={column === sorted ? direction : undefined}>
                <button type="button" className="heading" onClick={() => setSorted(column)}>
                  {column.title}
                  {column === sorted && <Arrow aria-hidden />}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((worker) => (
            <tr
              key={worker.id}
              aria-current={selection?.kind === "worker" && selection.id === worker.id}
              onClick={() => watch.select({ kind: "worker", id: worker.id })}
            >
              {columns.map(({ title, cell }) => (
                <td key={title}>{cell(worker)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <More total={workers.length} />
    </div>
  );
}

export function WorkersPanel({ workers, search }: { workers: Worker[]; search: string }): ReactNode {
  const found = workers.filter(({ id, type, name, address }) =>
    matches(`${id} ${type} ${name} ${address}`, search),
  );
  return (
    <>
      {found.length > 0 && <Table workers={found} />}
      {found.length === 0 && workers.length > 0 && <Empty icon={SearchXIcon} title="No worker matches" />}
      {workers.length === 0 && <Empty icon={UsersIcon} title="No worker is connected" />}
    </>
  );
}
