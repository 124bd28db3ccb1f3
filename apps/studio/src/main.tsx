import "./app/theme.css";
import "./ui/ui.css";
import { createRoot } from "react-dom/client";
import { App } from "./app/App";
import { addGeneralCommands } from "./app/generalCommands";
import { Studio, StudioContext } from "./app/studio";
import { diagnosticOf } from "./core/diagnostic";
import { loadCore } from "./core/session";
import { loadSite } from "./files/site";

const root = createRoot(document.getElementById("root") ?? document.body);
root.render(<p className="splash">Loading Troupe…</p>);

async function start(): Promise<void> {
  const studio = new Studio(...(await Promise.all([loadCore(), loadSite()])));
  addGeneralCommands(studio);
  Object.assign(window, { troupe: studio }); // For the console, the tests and the benchmark.
  await studio.notices.attempt(() => studio.files.start());
  await studio.notices.attempt(() => studio.cast.start());
  root.render(
    <StudioContext value={studio}>
      <App />
    </StudioContext>,
  );
}

start().catch((error: unknown) =>
  root.render(
    <p className="splash" role="alert">
      Troupe could not start: {diagnosticOf(error).cause}
    </p>,
  ),
);
