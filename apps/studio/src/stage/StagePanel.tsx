import type { ReactNode } from "react";

export function StagePanel(): ReactNode {
  return null;
}
