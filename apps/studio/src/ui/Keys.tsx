import type { ReactNode } from "react";
import { capsOf } from "../app/shortcuts";

export function Keys({ chord }: { chord: string | undefined }): ReactNode {
  if (!chord) return null;
  return (
    <span className="keys" aria-hidden>
      {capsOf(chord).map((cap) => (
        <kbd key={cap}>{cap}</kbd>
      ))}
    </span>
  );
}
