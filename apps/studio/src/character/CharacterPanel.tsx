import type { ReactNode } from "react";

export function CharacterPanel(): ReactNode {
  return null;
}
