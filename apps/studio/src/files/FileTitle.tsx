import type { ReactNode } from "react";

export function FileTitle(): ReactNode {
  return null;
}
