import type { ReactNode } from "react";
import type { Badge } from "./icons";

export function BadgeIcon({ badge: { icon: Icon, colour } }: { badge: Badge }): ReactNode {
  return <Icon aria-hidden style={{ color: `var(${colour})` }} />;
}
