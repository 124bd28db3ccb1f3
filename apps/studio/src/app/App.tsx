import "./app.css";
import type { ReactNode } from "react";
import { CharacterPanel } from "../character/CharacterPanel";
import { ClipsPanel } from "../clips/ClipsPanel";
import { InspectorPanel } from "../inspector/InspectorPanel";
import { LibraryPanel } from "../library/LibraryPanel";
import { ProblemsPanel, ProblemsTitle } from "../problems/ProblemsPanel";
import { StagePanel } from "../stage/StagePanel";
import { TimelinePanel } from "../timeline/TimelinePanel";
import { TransportBar } from "../transport/TransportBar";
import { Splitter } from "../ui/Splitter";
import { useStore } from "../ui/store";
import { Tabs } from "../ui/Tabs";
import { Guard } from "./Guard";
import { Overlays } from "./Overlays";
import { useStudio } from "./studio";
import { TopBar } from "./TopBar";

const sidePanels = { library: <LibraryPanel />, clips: <ClipsPanel />, character: <CharacterPanel /> };

function Side(): ReactNode {
  const { layout } = useStudio();
  const shown = useStore(layout.side);
  return (
    <aside className="panel" aria-label="Side panel" style={{ width: useStore(layout.sideWidth) }}>
      <header className="panel-bar">
        <Tabs
          label="Side panels"
          tabs={[
            ["library", "Library"],
            ["clips", "Clips"],
            ["character", "Character"],
          ]}
          shown={shown}
          onChange={(tab) => layout.side.set(tab)}
        />
      </header>
      <Guard key={shown}>{sidePanels[shown]}</Guard>
    </aside>
  );
}

function Bottom(): ReactNode {
  const { layout } = useStudio();
  const shown = useStore(layout.bottom);
  return (
    <section
      className="panel"
      aria-label="Timeline editor"
      style={{ height: `${100 * useStore(layout.bottomShare)}vh` }}
    >
      <header className="panel-bar">
        <Tabs
          label="Editors"
          tabs={[
            ["timeline", "Timeline"],
            ["curves", "Curves"],
            ["problems", <ProblemsTitle key="problems" />],
          ]}
          shown={shown}
          onChange={(tab) => layout.bottom.set(tab)}
        />
        <TransportBar />
      </header>
      <Guard>{shown === "problems" ? <ProblemsPanel /> : <TimelinePanel mode={shown} />}</Guard>
    </section>
  );
}

function Inspector(): ReactNode {
  return (
    <aside
      className="panel"
      aria-label="Inspector"
      style={{ width: useStore(useStudio().layout.inspectorWidth) }}
    >
      <Guard>
        <InspectorPanel />
      </Guard>
    </aside>
  );
}

export function App(): ReactNode {
  const { layout } = useStudio();
  return (
    <div className="app">
      <TopBar />
      <main className="upper">
        <Side />
        <Splitter
          label="Width of the side panel"
          size={layout.sideWidth}
          range={[220, 640]}
          sizeAt={(x) => x}
        />
        <section className="panel stage-slot" aria-label="Stage">
          <Guard>
            <StagePanel />
          </Guard>
        </section>
        <Splitter
          label="Width of the inspector"
          size={layout.inspectorWidth}
          range={[240, 560]}
          sizeAt={(x) => innerWidth - x}
        />
        <Inspector />
      </main>
      <Splitter
        across
        label="Height of the timeline"
        size={layout.bottomShare}
        range={[0.2, 0.8]}
        sizeAt={(y) => 1 - y / innerHeight}
      />
      <Bottom />
      <Overlays />
    </div>
  );
}
