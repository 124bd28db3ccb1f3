import type { ReactNode } from "react";

export function TimelinePanel(_: { mode: "timeline" | "curves" }): ReactNode {
  return null;
}
