import { type ReactNode, useState } from "react";
import { Button } from "studio/ui/Button";
import { Dialog } from "studio/ui/Dialog";
import { tokenIn } from "./login";

export function RevokeDialog({ onClose }: { onClose(token?: string): void }): ReactNode {
  const [text, setText] = useState("");
  const token = tokenIn(text);
  return (
    <Dialog
      title="Revoke a token"
      onClose={onClose}
      footer={
        <>
          {text.trim() && !token && <span className="grow muted">That is not a whole token.</span>}
          <Button onClick={() => onClose()}>Cancel</Button>
          <Button look="danger" disabled={!token} onClick={() => onClose(token)}>
            Revoke
          </Button>
        </>
      }
    >
      <p className="lead">
        Every connection made with it ends, and it can make no more. This cannot be undone.
      </p>
      <input
        className="input"
        aria-label="Token"
        placeholder="Paste the token"
        data-autofocus
        spellCheck={false}
        autoComplete="off"
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
    </Dialog>
  );
}
