import { XIcon } from "lucide-react";
import { Fragment, type ReactNode, useEffect, useState } from "react";
import { Button } from "../ui/Button";
import { DiagnosticLine } from "../ui/DiagnosticLine";
import { useStore } from "../ui/store";
import type { Dialogs } from "./dialogs";
import type { Notice, Notices } from "./notices";

const lifeMs = { note: 4000, warning: 12_000, error: 20_000 };

function Toast({ notice: { id, title, items }, notices }: { notice: Notice; notices: Notices }): ReactNode {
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

export function Toasts({ notices }: { notices: Notices }): ReactNode {
  return (
    <div className="toasts">
      {useStore(notices.shown).map((notice) => (
        <Toast key={notice.id} notice={notice} notices={notices} />
      ))}
    </div>
  );
}

/** The dialogs that are open, and the notices. */
export function Messages({ dialogs, notices }: { dialogs: Dialogs; notices: Notices }): ReactNode {
  return (
    <>
      {useStore(dialogs.open).map(({ id, content }) => (
        <Fragment key={id}>{content}</Fragment>
      ))}
      <Toasts notices={notices} />
    </>
  );
}
