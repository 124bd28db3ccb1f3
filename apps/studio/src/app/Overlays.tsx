import { XIcon } from "lucide-react";
import { Fragment, type ReactNode, useEffect, useState } from "react";
import { DropZone } from "../files/DropZone";
import { Button } from "../ui/Button";
import { DiagnosticLine } from "../ui/DiagnosticLine";
import { useStore } from "../ui/store";
import type { Notice } from "./notices";
import { useStudio } from "./studio";

const lifeMs = { note: 4000, warning: 12_000, error: 20_000 };

function Toast({ notice: { id, title, items } }: { notice: Notice }): ReactNode {
  const { notices } = useStudio();
  const [isHeld, setHeld] = useState(false);
  const life = items.reduce((longest, { severity }) => Math.max(longest, lifeMs[severity]), 0);
  useEffect(() => {
    const timer = isHeld ? undefined : setTimeout(() => notices.dismiss(id), life);
    return () => clearTimeout(timer);
  }, [notices, id, life, isHeld]);
  return (
    <div
      className="toast"
      role={life === lifeMs.error ? "alert" : "status"}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
    >
      <div className="grow">
        {title && <strong>{title}</strong>}
        {items.slice(0, 100).map((item, index) => (
          <DiagnosticLine key={index} item={item} />
        ))}
      </div>
      <Button icon={XIcon} label="Dismiss" onClick={() => notices.dismiss(id)} />
    </div>
  );
}

function Carried(): ReactNode {
  const { carry } = useStudio();
  const cargo = useStore(carry.cargo);
  const { x, y } = useStore(carry.pointer);
  return (
    cargo && (
      <div className="carried" style={{ left: x, top: y }}>
        {"effect" in cargo ? cargo.effect : cargo.media}
      </div>
    )
  );
}

/** All that lies over the panels. */
export function Overlays(): ReactNode {
  const { dialogs, notices } = useStudio();
  return (
    <>
      {useStore(dialogs.open).map(({ id, content }) => (
        <Fragment key={id}>{content}</Fragment>
      ))}
      <div className="toasts">
        {useStore(notices.shown).map((notice) => (
          <Toast key={notice.id} notice={notice} />
        ))}
      </div>
      <Carried />
      <DropZone />
    </>
  );
}
