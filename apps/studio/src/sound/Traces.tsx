import type { ReactNode } from "react";

export function Traces(): ReactNode {
  return null;
}
