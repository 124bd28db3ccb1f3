import type { Diagnostic, Severity } from "../core/diagnostic";

export function countOf(findings: Diagnostic[], severity: Severity): number {
  return findings.filter((item) => item.severity === severity).length;
}

/** Such as "1 error, 2 warnings". */
export function tally(findings: Diagnostic[]): string {
  return (["error", "warning", "note"] as const)
    .map((severity) => ({ severity, count: countOf(findings, severity) }))
    .filter(({ count }) => count > 0)
    .map(({ severity, count }) => `${count} ${severity}${count === 1 ? "" : "s"}`)
    .join(", ");
}
