import "studio/app/theme.css";
import "studio/ui/ui.css";
import "studio/app/app.css";
import "./ui/stage.css";
import { createRoot } from "react-dom/client";
import { pageTheme } from "studio/app/layout";
import { Core } from "studio/core/core";
import { diagnosticOf } from "studio/core/diagnostic";
import { DiagnosticLine } from "studio/ui/DiagnosticLine";
import instantiate from "troupe-core/viewer.mjs";
import wasmUrl from "troupe-core/viewer.wasm?url";
import { loadVenue } from "./admission";
import { Stage } from "./stage";
import { App } from "./ui/App";

pageTheme();
const root = createRoot(document.getElementById("root") ?? document.body);
root.render(<p className="curtain muted">Setting the stage…</p>);

async function start(): Promise<void> {
  const stage = new Stage(...(await Promise.all([Core.load(instantiate, wasmUrl), loadVenue()])));
  Object.assign(window, { troupe: stage }); // For the console and the tests.
  document.title = stage.venue.name;
  await stage.start();
  document.body.prepend(stage.picture.canvas, stage.picture.tags.element);
  root.render(<App stage={stage} />);
}

start().catch((error: unknown) =>
  root.render(
    <div className="curtain" role="alert">
      <DiagnosticLine item={diagnosticOf(error)} />
    </div>,
  ),
);
