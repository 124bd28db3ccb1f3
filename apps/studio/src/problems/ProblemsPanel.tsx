import "./problems.css";
import { CircleCheckIcon, LoaderIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useStudio } from "../app/studio";
import type { Diagnostic } from "../core/diagnostic";
import { titleOfFormat } from "../export/formats";
import { DiagnosticLine } from "../ui/DiagnosticLine";
import { Empty } from "../ui/Empty";
import { moveFocus } from "../ui/moveFocus";
import { useStore } from "../ui/store";
import { countOf, tally } from "./tally";

const mostListed = 500;

function Findings({ findings }: { findings: Diagnostic[] }): ReactNode {
  const { problems } = useStudio();
  return (
    <ul className="scroll findings" aria-label="Problems" onKeyDown={(event) => moveFocus(event, "button")}>
      {findings.slice(0, mostListed).map((item, index) => (
        <li key={index}>
          <button
            type="button"
            className="row"
            aria-disabled={!item.place}
            onClick={() => item.place && problems.goTo(item)}
          >
            <DiagnosticLine item={item} />
          </button>
        </li>
      ))}
      {findings.length > mostListed && <li className="empty">And {findings.length - mostListed} more.</li>}
    </ul>
  );
}

export function ProblemsPanel(): ReactNode {
  const { problems } = useStudio();
  const target = useStore(problems.target);
  const findings = useStore(problems.findings);
  const isStale = useStore(problems.isStale);
  return (
    <div className="problems" aria-busy={isStale}>
      <div className="tools problems-bar">
        <label className="check muted">
          Check for
          <select
            className="input"
            value={target}
            onChange={(event) => problems.target.set(event.target.value)}
          >
            <option value="">Playing in Troupe</option>
            {problems.targets.map((name) => (
              <option key={name} value={name}>
                {titleOfFormat(name)}
              </option>
            ))}
          </select>
        </label>
        <span className="faint" role="status">
          {isStale ? "Checking…" : tally(findings ?? [])}
        </span>
      </div>
      {findings === null && <Empty icon={LoaderIcon} title="Checking the score" />}
      {findings?.length === 0 && (
        <Empty icon={CircleCheckIcon} title="No problems">
          {target
            ? `Nothing would be refused, clamped or skipped.`
            : "Choose a device above to see what it would refuse, clamp or skip."}
        </Empty>
      )}
      {findings !== null && findings.length > 0 && <Findings findings={findings} />}
    </div>
  );
}

export function ProblemsTitle(): ReactNode {
  const findings = useStore(useStudio().problems.findings) ?? [];
  const errors = countOf(findings, "error");
  const count = errors + countOf(findings, "warning");
  return (
    <>
      Problems
      {count > 0 && <span className={errors > 0 ? "problem-count error" : "problem-count"}>{count}</span>}
    </>
  );
}
