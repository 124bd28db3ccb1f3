import "./transport.css";
import {
  ChevronDownIcon,
  EarIcon,
  HandIcon,
  PlayIcon,
  RepeatIcon,
  SkipBackIcon,
  SkipForwardIcon,
  SquareIcon,
  StepBackIcon,
  StepForwardIcon,
  VibrateIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { CommandButton } from "../app/CommandButton";
import { useStudio } from "../app/studio";
import { Fault } from "../core/diagnostic";
import { PlayOnMenu } from "../devices/PlayOnMenu";
import { MenuButton, type MenuItem } from "../ui/Menu";
import { NumberInput } from "../ui/NumberInput";
import { useStore } from "../ui/store";

/** Such as "1:07.250". */
function clockOf(ms: number): string {
  if (!Number.isFinite(ms)) return "∞";
  const whole = Math.round(ms);
  return `${Math.floor(whole / 60_000)}:${((whole % 60_000) / 1000).toFixed(3).padStart(6, "0")}`;
}

/** A short name is an abbreviation. */
function titleOf(device: string): string {
  return device.length <= 3 ? device.toUpperCase() : device;
}

function Buttons(): ReactNode {
  const { transport } = useStudio();
  const isPlaying = useStore(transport.playing);
  const isAuditioning = useStore(transport.auditioned) !== null;
  useStore(transport.loops);
  return (
    <div className="transport-buttons">
      <CommandButton command="play.start" icon={SkipBackIcon} />
      <CommandButton command="play.back" icon={StepBackIcon} />
      <CommandButton
        command="play.toggle"
        className="transport-play"
        look="primary"
        icon={isPlaying || isAuditioning ? SquareIcon : PlayIcon}
      />
      <CommandButton command="play.forward" icon={StepForwardIcon} />
      <CommandButton command="play.end" icon={SkipForwardIcon} />
      <CommandButton command="play.loop" icon={RepeatIcon} />
    </div>
  );
}

function Clock(): ReactNode {
  const { transport } = useStudio();
  const { written_ms } = useStore(transport.cursor);
  const durationMs = useStore(transport.durationMs);
  return (
    <span className="transport-clock">
      <span role="timer" aria-label="Time of the cursor">
        {clockOf(written_ms)}
      </span>
      <span className="faint" title="How long it plays, repeats included">
        {clockOf(durationMs)}
      </span>
    </span>
  );
}

function Waiting(): ReactNode {
  const { playOn, waitsFor } = useStudio().transport;
  const names = useStore(waitsFor)?.join(", ");
  const isConnecting = useStore(playOn.state) === "connecting";
  return (
    <span className="transport-wait" role="status">
      {isConnecting && <span className="muted">Connecting…</span>}
      {names !== undefined && (
        <CommandButton command="play.release" icon={HandIcon} label={`Release ${names}`}>
          <span>Release {names}</span>
        </CommandButton>
      )}
    </span>
  );
}

function Offset(): ReactNode {
  const { notices, transport } = useStudio();
  const offset = useStore(transport.offset);
  const set = (ms: number | string): void => {
    if (typeof ms === "number") transport.setOffset(ms);
    else if (ms === "") set(0);
    else notices.fail(new Fault({ place: "Start offset", cause: `"${ms}" is not a number of milliseconds` }));
  };
  return (
    <div className="transport-offset">
      <span className="muted" aria-hidden>
        Start offset
      </span>
      <NumberInput
        label="Start offset"
        title="Play always starts here. At 0, it starts from the cursor"
        unit="ms"
        step={100}
        value={offset.ms}
        onCommit={(ms) => void notices.attempt(() => set(ms))}
      />
      <label className="check muted" title="The offset counts the time spent in repeats">
        <input
          type="checkbox"
          checked={offset.includesRepeats}
          onChange={(event) => transport.offset.set({ ...offset, includesRepeats: event.target.checked })}
        />
        Include repeats
      </label>
    </div>
  );
}

function Touch(): ReactNode {
  const { devices, mixer, rumble } = useStudio().transport;
  const { name, composite } = useStore(devices.chosen);
  useStore(mixer.hearsTouch);
  useStore(rumble.isOn);
  const items = (): MenuItem[] => [
    ...devices.stock.map((device, index) => ({
      label: titleOf(device.name),
      divided: index === 0 && "Device",
      checked: device.name === name,
      run: () => devices.choose(device.name, device.composite),
    })),
    {
      label: "Composite: each effect on its own actuator",
      divided: "Actuators",
      checked: composite,
      run: () => devices.choose(name, true),
    },
    { label: "Single: all merged on one", checked: !composite, run: () => devices.choose(name, false) },
  ];
  return (
    <div className="tools">
      <MenuButton look="quiet" label={`Device: ${name}, ${composite ? "composite" : "single"}`} items={items}>
        <span className="transport-device">{titleOf(name)}</span>
        <span className="faint">{composite ? "composite" : "single"}</span>
        <ChevronDownIcon aria-hidden />
      </MenuButton>
      <CommandButton command="play.hearTouch" icon={EarIcon} />
      <CommandButton command="play.feelTouch" icon={VibrateIcon} />
    </div>
  );
}

export function TransportBar(): ReactNode {
  return (
    <div className="transport" role="toolbar" aria-label="Play control">
      <Buttons />
      <Clock />
      <Waiting />
      <Offset />
      <span className="divider" />
      <Touch />
      <span className="divider" />
      <PlayOnMenu />
    </div>
  );
}
