// Small things that several panels show.

import type { ReactNode } from "react";
import { count, duration } from "./figures";
import { useInspector } from "./inspector";

/** Of a list. More rows than this would slow the page, and nobody reads them. */
export const mostRows = 100;

const [worryingLagMs, badLagMs] = [100, 1000];

export const typeTitle = (type: string): string => type || "No type";

export function Swatch({ colour }: { colour: string }): ReactNode {
  return <span className="swatch" style={{ background: colour }} />;
}

/** Ends a list that was cut at `mostRows`. */
export function More({ total }: { total: number }): ReactNode {
  return total > mostRows && <p className="more faint">and {count(total - mostRows)} more</p>;
}

export function Lag({ ms }: { ms: number }): ReactNode {
  if (ms < worryingLagMs) return duration(ms);
  return <span className={ms < badLagMs ? "pill worrying" : "pill bad"}>{duration(ms)}</span>;
}

export function WorkerLink({ id }: { id: string }): ReactNode {
  const { watch, legend } = useInspector();
  if (!id) return <span className="faint">No writer</span>;
  return (
    <button
      type="button"
      className="worker-link"
      title={id}
      onClick={() => watch.select({ kind: "worker", id })}
    >
      <Swatch colour={legend.colourOf("mover", id)} />
      <span className="clipped">{id}</span>
    </button>
  );
}

export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
