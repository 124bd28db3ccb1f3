import { type ReactNode, useState } from "react";
import logo from "studio/app/logo.svg";
import { diagnostic } from "studio/core/diagnostic";
import { Button } from "studio/ui/Button";
import { DiagnosticLine } from "studio/ui/DiagnosticLine";
import { useStore } from "studio/ui/store";
import type { Login } from "./login";

export function SignIn({ login }: { login: Login }): ReactNode {
  const [text, setText] = useState("");
  const refusal = useStore(login.refusal);
  return (
    <form
      className="sign-in"
      aria-label="Sign in"
      onSubmit={(event) => {
        event.preventDefault();
        login.enter(text);
      }}
    >
      <img src={logo} alt="" width={36} height={36} />
      <h1>Inspect this world</h1>
      <p className="muted">
        Paste an operator’s token. <code>troupe serve</code> prints one as it starts, and{" "}
        <code>troupe token DIR --type operator</code> makes another.
      </p>
      <input
        className="input"
        type="password"
        aria-label="Token"
        placeholder="Token"
        autoComplete="off"
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      {refusal && (
        <div role="alert">
          <DiagnosticLine item={diagnostic({ cause: refusal })} />
        </div>
      )}
      <Button look="primary" type="submit" disabled={!text.trim()}>
        Sign in
      </Button>
    </form>
  );
}
