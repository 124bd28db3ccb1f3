import type { ReactNode } from "react";
import { DropZone } from "../files/DropZone";
import { useStore } from "../ui/store";
import { Messages } from "./Messages";
import { useStudio } from "./studio";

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
      <Messages dialogs={dialogs} notices={notices} />
      <Carried />
      <DropZone />
    </>
  );
}
