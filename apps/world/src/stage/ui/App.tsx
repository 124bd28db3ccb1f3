import { LoaderCircleIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Toasts } from "studio/app/Messages";
import { useStore } from "studio/ui/store";
import type { Stage } from "../stage";
import { Dock } from "./Dock";
import { Door } from "./Door";
import { People } from "./People";

export function App({ stage }: { stage: Stage }): ReactNode {
  const status = useStore(stage.visit.status);
  const isInside = status.state === "inside" || status.state === "reconnecting";
  return (
    <>
      {isInside ? (
        <>
          <People stage={stage} />
          <Dock stage={stage} />
        </>
      ) : (
        <Door stage={stage} status={status} />
      )}
      {status.state === "reconnecting" && (
        <p className="card banner" role="status">
          <LoaderCircleIcon aria-hidden />
          <strong>Reconnecting…</strong>
          <span className="muted">{status.reason}</span>
        </p>
      )}
      <Toasts notices={stage.notices} />
    </>
  );
}
