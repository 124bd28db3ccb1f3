import "./publish.css";
import { RadioTowerIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Studio, useStudio } from "../app/studio";
import { type Diagnostic, diagnostic, diagnosticOf } from "../core/diagnostic";
import { Button } from "../ui/Button";
import { DiagnosticLine } from "../ui/DiagnosticLine";
import { Dialog } from "../ui/Dialog";
import { NumberInput } from "../ui/NumberInput";
import { preference, Store, useStore } from "../ui/store";
import { pack, send, worldAt } from "./publish";

const keptAddress = preference<string>("world-address", "");
/** A token is never written anywhere. */
const keptToken = new Store("");
const keptPlace = new Store({ x: 0, y: 0, z: 0, facing: 0 });
const axes = [
  ["x", "X", "m"],
  ["y", "Height", "m"],
  ["z", "Z", "m"],
  ["facing", "Facing", "°"],
] as const;

export function addPublishCommand({ commands, dialogs }: Studio): void {
  commands.add({
    id: "file.publish",
    group: "File",
    label: "Publish to a world…",
    run: () => dialogs.show((close) => <PublishDialog onClose={close} />),
  });
}

const note = (cause: string): Diagnostic => diagnostic({ severity: "note", cause });

function PublishDialog({ onClose }: { onClose(): void }): ReactNode {
  const studio = useStudio();
  const { timelines, shown } = studio.editor.outline.get();
  const address = useStore(keptAddress);
  const token = useStore(keptToken);
  const place = useStore(keptPlace);
  const [name, setName] = useState(timelines[shown]?.name ?? "");
  const [loop, setLoop] = useState(true);
  /** Null while it is under way. */
  const [outcome, setOutcome] = useState<Diagnostic[] | null>([]);
  const isReady = outcome !== null && [address, token, name].every((text) => text.trim());

  const attempt = (action: () => Promise<Diagnostic[]>): void => {
    setOutcome(null);
    action().then(setOutcome, (error: unknown) => setOutcome([diagnosticOf(error)]));
  };
  const target = () => ({ address: worldAt(address).href, token, name: name.trim() });
  const publish = async (): Promise<Diagnostic[]> => {
    const { facing, ...position } = keptPlace.get();
    const { packs, report } = await pack(studio);
    const replaced = await send({ ...target(), performer: { ...packs, position, facingDeg: facing, loop } });
    return [
      note(`it is playing in the world${replaced > 0 ? ", in place of the one before" : ""}`),
      ...report,
    ];
  };
  const takeDown = async (): Promise<Diagnostic[]> => {
    const count = await send({ ...target(), performer: null });
    return [note(count > 0 ? "it has been taken down" : "nothing of that name is published there")];
  };

  const footer = (
    <>
      <Button disabled={!isReady} onClick={() => attempt(takeDown)}>
        Take down
      </Button>
      <span className="grow" />
      <Button icon={RadioTowerIcon} look="primary" disabled={!isReady} onClick={() => attempt(publish)}>
        Publish
      </Button>
    </>
  );
  return (
    <Dialog title="Publish to a world" footer={footer} onClose={onClose}>
      <div className="publish">
        <p>
          This timeline goes with its sounds and pictures, played by {studio.cast.actor.get().name}. It plays
          on after you close the studio, and replaces any that was published under the same name.
        </p>
        <label>
          World's address
          <input
            className="input"
            data-autofocus
            placeholder="http://127.0.0.1:8420/"
            spellCheck={false}
            value={address}
            onChange={(event) => keptAddress.set(event.target.value)}
          />
        </label>
        <label>
          Token
          <input
            className="input"
            type="password"
            autoComplete="off"
            placeholder="From troupe token"
            value={token}
            onChange={(event) => keptToken.set(event.target.value)}
          />
        </label>
        <label>
          Performer's name
          <input
            className="input"
            spellCheck={false}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </label>
        {axes.map(([axis, label, unit]) => (
          <div key={axis} className="axis">
            {label}
            <NumberInput
              label={label}
              unit={unit}
              value={place[axis]}
              onCommit={(value) => typeof value === "number" && keptPlace.set({ ...place, [axis]: value })}
            />
          </div>
        ))}
        <label className="check">
          <input type="checkbox" checked={loop} onChange={() => setLoop(!loop)} />
          Loop
        </label>
        <div role="status">
          {outcome?.map((item, index) => <DiagnosticLine key={index} item={item} />) ?? "Sending…"}
        </div>
      </div>
    </Dialog>
  );
}
