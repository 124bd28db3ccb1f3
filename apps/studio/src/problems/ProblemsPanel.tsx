import type { ReactNode } from "react";

export function ProblemsPanel(): ReactNode {
  return null;
}

export function ProblemsTitle(): ReactNode {
  return null;
}
