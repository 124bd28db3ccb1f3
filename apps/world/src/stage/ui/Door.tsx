import { LockIcon } from "lucide-react";
import { type FormEvent, type ReactNode, useEffect, useState } from "react";
import logo from "studio/app/logo.svg";
import { diagnostic } from "studio/core/diagnostic";
import { Button } from "studio/ui/Button";
import { DiagnosticLine } from "studio/ui/DiagnosticLine";
import { preference, useStore } from "studio/ui/store";
import type { Stage } from "../stage";
import type { Status } from "../visit";

const longestName = 32;
const keptName = preference<string>("guest-name", "");
const keptAvatar = preference<string>("guest-avatar", "");

/** An invitation's address ends in `#token=`. That is taken out, so that it is not passed on by mistake. */
function takeInvitation(): string {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) history.replaceState(null, "", location.pathname);
  return token ?? "";
}

const invitation = takeInvitation();

/** Where a guest picks a name and an avatar. */
export function Door({ stage, status }: { stage: Stage; status: Status }): ReactNode {
  const { venue } = stage;
  const name = useStore(keptName);
  const chosen = useStore(keptAvatar);
  const avatar = venue.avatars.find((each) => each.name === chosen) ?? venue.avatars[0];
  const [token, setToken] = useState(invitation);
  useEffect(() => avatar && stage.wear(avatar.character), [stage, avatar]);

  const enter = (event: FormEvent): void => {
    event.preventDefault();
    void stage.enter({ name: name.trim(), avatar: avatar?.name ?? "", token: token.trim() });
  };
  return (
    <form className="card door" onSubmit={enter}>
      <header>
        <img src={logo} alt="Troupe" width={30} height={30} />
        <h1>{venue.name}</h1>
        <p className="muted">Everybody here sees the same performances at the same moment.</p>
      </header>
      <label>
        <span className="heading">Your name</span>
        <input
          className="input"
          required
          maxLength={longestName}
          autoComplete="nickname"
          spellCheck={false}
          value={name}
          onChange={({ target }) => keptName.set(target.value)}
        />
      </label>
      <fieldset>
        <legend className="heading">Your avatar</legend>
        {venue.avatars.map((each) => (
          <label key={each.name}>
            <input
              type="radio"
              name="avatar"
              checked={each === avatar}
              onChange={() => keptAvatar.set(each.name)}
            />
            {each.name}
          </label>
        ))}
      </fieldset>
      {!venue.guests && (
        <label>
          <span className="heading">Token</span>
          <input
            className="input"
            type="password"
            required
            autoComplete="off"
            value={token}
            onChange={({ target }) => setToken(target.value)}
          />
          <span className="tools muted">
            <LockIcon aria-hidden /> This world admits no guests. Ask its host for a token.
          </span>
        </label>
      )}
      {status.reason && (
        <div role="alert">
          <DiagnosticLine item={diagnostic({ cause: status.reason })} />
        </div>
      )}
      <Button type="submit" look="primary" disabled={status.state === "entering"}>
        {status.state === "entering" ? "Entering…" : "Enter"}
      </Button>
    </form>
  );
}
