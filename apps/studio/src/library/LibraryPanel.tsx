import type { ReactNode } from "react";

export function LibraryPanel(): ReactNode {
  return null;
}
