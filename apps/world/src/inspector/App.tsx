import type { ReactNode } from "react";
import { Guard } from "studio/app/Guard";
import { Messages } from "studio/app/Messages";
import { Splitter } from "studio/ui/Splitter";
import { preference, useStore } from "studio/ui/store";
import { DetailsPanel } from "./DetailsPanel";
import { EntitiesPanel } from "./EntitiesPanel";
import { useInspector } from "./inspector";
import { LowerPanel } from "./LowerPanel";
import { MapPanel } from "./MapPanel";
import { TopBar } from "./TopBar";

const detailsWidth = preference<number>("inspector-details-width", 340);
const workersHeight = preference<number>("inspector-workers-height", 200);

export function App(): ReactNode {
  const { watch, dialogs, notices } = useInspector();
  const overview = useStore(watch.overview);
  const trouble = useStore(watch.trouble);
  const [width, height] = [useStore(detailsWidth), useStore(workersHeight)];
  if (!overview)
    return <p className="splash">{trouble ? `Still trying: ${trouble}.` : "Asking the world…"}</p>;
  return (
    <div className="app">
      <TopBar overview={overview} />
      <main className="upper">
        <section className="panel entities" aria-label="Entities">
          <Guard>
            <EntitiesPanel />
          </Guard>
        </section>
        <div className="middle">
          <Guard>
            <MapPanel />
          </Guard>
          <Splitter
            label="Height of the workers"
            across
            size={workersHeight}
            range={[72, 480]}
            sizeAt={(y) => innerHeight - y}
          />
          <LowerPanel overview={overview} height={height} />
        </div>
        <Splitter
          label="Width of the details"
          size={detailsWidth}
          range={[260, 640]}
          sizeAt={(x) => innerWidth - x}
        />
        <section className="panel" aria-label="Details" style={{ width }}>
          <Guard>
            <DetailsPanel overview={overview} />
          </Guard>
        </section>
      </main>
      <Messages dialogs={dialogs} notices={notices} />
    </div>
  );
}
