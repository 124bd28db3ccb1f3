import "./devices.css";
import { CastIcon, PlusIcon, RefreshCwIcon, XIcon } from "lucide-react";
import { type FormEvent, type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { useStudio } from "../app/studio";
import { type Diagnostic, diagnosticOf } from "../core/diagnostic";
import { Button } from "../ui/Button";
import { DiagnosticLine } from "../ui/DiagnosticLine";
import { NumberInput } from "../ui/NumberInput";
import { Popover } from "../ui/Popover";
import { useStore } from "../ui/store";
import type { Outlet, Outlets } from "./outlets";

interface Props {
  outlets: Outlets;
  /** Shows whatever `action` throws. */
  attempt(action: () => Promise<void>): void;
}

function Row({ outlets, attempt, outlet }: Props & { outlet: Outlet }): ReactNode {
  const { name, isOn, latencyMs } = outlet;
  const listing = outlets.found.get()?.devices.find((each) => each.name === name);
  return (
    <li>
      <label className="grow">
        <input
          type="checkbox"
          aria-label={name}
          checked={isOn}
          onChange={() => outlets.change(name, { isOn: !isOn })}
        />
        <span>{name}</span>
        {listing && <span className="faint">{listing.description}</span>}
      </label>
      {!listing && <Button icon={XIcon} label={`Remove ${name}`} onClick={() => outlets.forget(name)} />}
      <NumberInput
        label={`Latency of ${name}`}
        title="It is sent everything this much sooner"
        unit="ms"
        step={10}
        value={latencyMs}
        onCommit={(ms) => attempt(() => outlets.setLatency(name, ms))}
      />
    </li>
  );
}

function Adder({ outlets, attempt }: Props): ReactNode {
  const [text, setText] = useState("");
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    attempt(() => outlets.add(text).then(() => setText("")));
  };
  return (
    <form className="tools" onSubmit={submit}>
      <input
        className="input"
        aria-label="Another device's name"
        placeholder="Another, such as vmc:HOST:PORT"
        spellCheck={false}
        autoComplete="off"
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <Button type="submit" icon={PlusIcon} disabled={!text.trim()}>
        Add
      </Button>
    </form>
  );
}

function Devices({ outlets }: { outlets: Outlets }): ReactNode {
  const report = useStore(useStudio().transport.playOn.report);
  const found = useStore(outlets.found);
  useStore(outlets.kept);
  const [faults, setFaults] = useState<Diagnostic[]>([]);
  const attempt = useCallback((action: () => Promise<void>): void => {
    setFaults([]);
    action().catch((error: unknown) => setFaults([diagnosticOf(error)]));
  }, []);
  useEffect(() => attempt(() => outlets.find()), [attempt, outlets]);
  return (
    <>
      <header className="tools">
        <span className="heading">Play on</span>
        <Button icon={RefreshCwIcon} label="Look again" onClick={() => attempt(() => outlets.find())} />
        <span className="grow" />
        <span className="heading">Latency</span>
      </header>
      <ul>
        {outlets.all().map((outlet) => (
          <Row key={outlet.name} outlets={outlets} attempt={attempt} outlet={outlet} />
        ))}
      </ul>
      <Adder outlets={outlets} attempt={attempt} />
      <div role="status">
        {[...faults, ...report, ...(found?.report ?? [])].map((item, index) => (
          <DiagnosticLine key={index} item={item} />
        ))}
      </div>
    </>
  );
}

function Count({ outlets }: { outlets: Outlets }): ReactNode {
  useStore(outlets.kept);
  const { length } = outlets.ticked();
  return length > 0 && <span className="play-on-count">{length}</span>;
}

export function PlayOnMenu(): ReactNode {
  const { isMenuOpen, outlets, state } = useStudio().transport.playOn;
  const isOpen = useStore(isMenuOpen);
  const button = useRef<HTMLButtonElement>(null);
  return (
    <>
      <Button
        ref={button}
        className={`play-on-button ${useStore(state)}`}
        look="quiet"
        icon={CastIcon}
        aria-haspopup="dialog"
        aria-expanded={isOpen}
        onClick={() => isMenuOpen.set(!isOpen)}
      >
        Play on
        {outlets && <Count outlets={outlets} />}
      </Button>
      {isOpen && (
        <Popover className="play-on" label="Play on" anchor={button} onClose={() => isMenuOpen.set(false)}>
          {outlets ? (
            <Devices outlets={outlets} />
          ) : (
            <p className="muted">
              Playing on a robot, a gamepad or a VTuber program needs <code>troupe studio</code>, on the
              machine that reaches them.
            </p>
          )}
        </Popover>
      )}
    </>
  );
}
