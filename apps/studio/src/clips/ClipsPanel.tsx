import type { ReactNode } from "react";

export function ClipsPanel(): ReactNode {
  return null;
}
