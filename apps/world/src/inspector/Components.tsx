import { ArrowRightIcon, ChevronRightIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { EntityReport, Value, Writer } from "./operator";
import { WorkerLink } from "./parts";
import { ValueTree } from "./ValueTree";

const foldedAtFirst = ["improbable.EntityAcl", "improbable.Interest"];

/** `data` is undefined if the ACL names a component that the entity does not have. */
function Component({ name, data, writer }: { name: string; data?: Value; writer?: Writer }): ReactNode {
  const [isOpen, setOpen] = useState(!foldedAtFirst.includes(name));
  return (
    <section className="component" aria-label={name}>
      <header>
        <button
          type="button"
          className="fold"
          title={name}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <ChevronRightIcon aria-hidden />
          <strong className="clipped">{name.split(".").at(-1)}</strong>
          <span className="faint clipped package">{name.split(".").slice(0, -1).join(".")}</span>
        </button>
        <WorkerLink id={writer?.worker ?? ""} />
        {writer?.successor && (
          <>
            <ArrowRightIcon aria-label="is handing over to" />
            <WorkerLink id={writer.successor} />
          </>
        )}
      </header>
      {isOpen && (
        <div className="tree">
          {data === undefined ? <span className="faint">Not added yet</span> : <ValueTree value={data} />}
        </div>
      )}
    </section>
  );
}

export function Components({ report }: { report: EntityReport }): ReactNode {
  const components = new Map(Object.entries(report.components));
  const writers = new Map(
    report.writers.map((writer) => [writer.component || String(writer.component_id), writer]),
  );
  return (
    <div className="scroll">
      {[...new Set([...components.keys(), ...writers.keys()])].map((name) => (
        <Component key={name} name={name} data={components.get(name)} writer={writers.get(name)} />
      ))}
    </div>
  );
}
