export type Severity = "note" | "warning" | "error";

/** The core's own: `cause` and `remedy` are lower-case clauses, and any text may be empty. */
export interface Diagnostic {
  severity: Severity;
  file: string;
  place: string;
  cause: string;
  remedy: string;
}

export function diagnostic(parts: Partial<Diagnostic> & { cause: string }): Diagnostic {
  return { severity: "error", file: "", place: "", remedy: "", ...parts };
}

/** A failure that is the input's, and not the program's. */
export class Fault extends Error {
  readonly diagnostic: Diagnostic;

  constructor(parts: Partial<Diagnostic> & { cause: string }) {
    super(parts.cause);
    this.diagnostic = diagnostic(parts);
  }
}

export function diagnosticOf(error: unknown): Diagnostic {
  if (error instanceof Fault) return error.diagnostic;
  return diagnostic({ cause: error instanceof Error ? error.message : String(error) });
}
