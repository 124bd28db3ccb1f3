import { CircleAlertIcon, InfoIcon, TriangleAlertIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Diagnostic } from "../core/diagnostic";

const icons = { note: InfoIcon, warning: TriangleAlertIcon, error: CircleAlertIcon };

function sentence(clause: string): string {
  // A word such as "glTF" stays as it is spelt.
  const opening = clause.replace(/^[a-z](?![a-z]*[A-Z])/, (letter) => letter.toUpperCase());
  return clause && `${opening}${/[.?!]$/.test(clause) ? "" : "."}`;
}

export function DiagnosticLine({
  item: { severity, file, place, cause, remedy },
}: {
  item: Diagnostic;
}): ReactNode {
  const Icon = icons[severity];
  const where = [file, place].filter(Boolean).join(": ");
  return (
    <span className={`diagnostic ${severity}`}>
      <Icon aria-label={severity} />
      <span>
        {sentence(cause)} <span className="muted">{sentence(remedy)}</span>
        {where && <span className="place">{where}</span>}
      </span>
    </span>
  );
}
