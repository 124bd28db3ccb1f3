import "studio/app/theme.css";
import "studio/ui/ui.css";
import "studio/app/app.css";
import "./inspector.css";
import { createRoot } from "react-dom/client";
import { pageTheme } from "studio/app/layout";
import { App } from "./App";
import { Inspector, InspectorContext } from "./inspector";
import { Login } from "./login";
import { SignIn } from "./SignIn";

const root = createRoot(document.getElementById("root") ?? document.body);
const theme = pageTheme();
const login = new Login();
let inspector: Inspector | null = null;

function render(): void {
  const token = login.token.get();
  inspector?.watch.stop();
  inspector = token ? new Inspector(token, login, theme) : null;
  root.render(
    <InspectorContext key={token} value={inspector}>
      {inspector ? <App /> : <SignIn login={login} />}
    </InspectorContext>,
  );
}

login.token.subscribe(render);
render();
