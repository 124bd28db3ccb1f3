import type { ReactNode } from "react";

export function CastMenu(): ReactNode {
  return null;
}
