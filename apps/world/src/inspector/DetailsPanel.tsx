import { GhostIcon, LocateFixedIcon, MousePointerClickIcon, UnplugIcon, XIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "studio/ui/Button";
import { Empty } from "studio/ui/Empty";
import { useStore } from "studio/ui/store";
import { Components } from "./Components";
import { useInspector } from "./inspector";
import type { Overview } from "./operator";
import { Swatch, typeTitle } from "./parts";
import { WorkerFacts } from "./WorkerFacts";

function Title({
  colour,
  text,
  children,
}: {
  colour: string;
  text: ReactNode;
  children: ReactNode;
}): ReactNode {
  const { watch } = useInspector();
  return (
    <div className="panel-bar details-title">
      <Swatch colour={colour} />
      <h2 className="grow clipped">{text}</h2>
      {children}
      <Button icon={XIcon} label="Deselect" onClick={() => watch.select(null)} />
    </div>
  );
}

function EntityDetails({ id, overview }: { id: string; overview: Overview }): ReactNode {
  const inspector = useInspector();
  const report = useStore(inspector.watch.report);
  const mark = inspector.selectedMark();
  return (
    <>
      <Title
        colour={inspector.legend.colourOf("type", mark?.type ?? "")}
        text={
          <>
            {mark ? typeTitle(mark.type) : "Entity"} <span className="faint">#{id}</span>
          </>
        }
      >
        {mark && (
          <Button
            icon={LocateFixedIcon}
            label="Centre the map on it"
            onClick={() => inspector.camera.change({ x: mark.x, z: mark.z })}
          />
        )}
      </Title>
      {report === "gone" ? (
        <Empty
          icon={GhostIcon}
          title={overview.cluster ? "It has been deleted, or has left this node" : "It has been deleted"}
        />
      ) : (
        report && <Components report={report} />
      )}
    </>
  );
}

function WorkerDetails({ id, overview }: { id: string; overview: Overview }): ReactNode {
  const inspector = useInspector();
  const worker = overview.workers.find((each) => each.id === id);
  return (
    <>
      <Title colour={inspector.legend.colourOf("mover", id)} text={id}>
        {worker && (
          <Button look="danger" onClick={() => inspector.kick(id)}>
            Kick…
          </Button>
        )}
      </Title>
      {worker ? (
        <WorkerFacts worker={worker} />
      ) : (
        <Empty
          icon={UnplugIcon}
          title={overview.cluster ? "It is not connected to this node" : "It is no longer connected"}
        />
      )}
    </>
  );
}

export function DetailsPanel({ overview }: { overview: Overview }): ReactNode {
  const selection = useStore(useInspector().watch.selection);
  if (selection?.kind === "entity") return <EntityDetails id={selection.id} overview={overview} />;
  if (selection) return <WorkerDetails id={selection.id} overview={overview} />;
  return (
    <Empty icon={MousePointerClickIcon} title="Nothing is selected">
      Click an entity to see its components and who writes them, or a worker to see what it watches.
    </Empty>
  );
}
