import { LogOutIcon, UsersIcon, Volume2Icon, VolumeXIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import logo from "studio/app/logo.svg";
import { Button } from "studio/ui/Button";
import { useStore } from "studio/ui/store";
import { Guest } from "../scene/guest";
import type { Stage } from "../stage";

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The world's name, and who else is in it. */
export function People({ stage }: { stage: Stage }): ReactNode {
  const { crowd, hearing, venue, visit } = stage;
  const members = [...useStore(crowd.members).values()];
  const guests = members.filter(({ figure }) => figure instanceof Guest);
  const muted = useStore(hearing.muted);
  const hearsVoices = useStore(hearing.hearsVoices);
  const [isOpen, setOpen] = useState(false);
  return (
    <aside className="card people">
      <header className="tools">
        <img src={logo} alt="" width={26} height={26} />
        <div className="grow">
          <h1>{venue.name}</h1>
          <p className="muted">
            {counted(guests.length + 1, "guest")} · {counted(members.length - guests.length, "performer")}
          </p>
        </div>
        <Button icon={UsersIcon} label="People" pressed={isOpen} onClick={() => setOpen(!isOpen)} />
        <Button icon={LogOutIcon} label="Leave" onClick={() => visit.client.close()} />
      </header>
      {isOpen && (
        <div className="list">
          <label className="check">
            <input
              type="checkbox"
              checked={!hearsVoices}
              onChange={() => hearing.hearsVoices.set(!hearsVoices)}
            />
            Mute all voices
          </label>
          {guests.length === 0 && (
            <p className="faint">Nobody else is in sight. Send a friend this page's address.</p>
          )}
          {guests.map(({ id, figure }) => (
            <div key={id} className="tools">
              <bdi className="grow">{figure.name}</bdi>
              <Button
                icon={muted.has(id) || !hearsVoices ? VolumeXIcon : Volume2Icon}
                label={`Mute ${figure.name}`}
                pressed={muted.has(id)}
                disabled={!hearsVoices}
                onClick={() => hearing.toggleMute(id)}
              />
            </div>
          ))}
        </div>
      )}
    </aside>
  );
}
