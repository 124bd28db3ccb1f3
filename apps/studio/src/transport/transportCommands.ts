import type { Command, Commands } from "../app/commands";
import type { Store } from "../ui/store";
import type { Transport } from "./transport";

function toggling(store: Store<boolean>): Pick<Command, "run" | "checked"> {
  return { checked: store.get, run: () => store.set(!store.get()) };
}

export function addTransportCommands(commands: Commands, transport: Transport): void {
  const { auditioned, offset, playing, waitsFor } = transport;
  const isBusy = (): boolean => playing.get() || auditioned.get() !== null;
  const group = "Play";
  commands.add(
    {
      id: "play.toggle",
      group,
      get label() {
        return isBusy() ? "Stop" : "Play";
      },
      keys: ["Space"],
      run: () => (isBusy() ? transport.stop() : transport.play()),
    },
    {
      id: "play.fromStart",
      group,
      label: "Play from the start",
      keys: ["Shift+Space"],
      run: () => transport.playFromStart(),
    },
    {
      id: "play.release",
      group,
      label: "Release the waiting event",
      keys: ["Shift+Enter"],
      enabled: () => waitsFor.get() !== null,
      run: () => transport.release(),
    },
    { id: "play.loop", group, label: "Loop", keys: ["L"], ...toggling(transport.loops) },
    {
      id: "play.start",
      group,
      label: "Go to the start",
      keys: ["Home"],
      divided: true,
      run: () => transport.seek(0),
    },
    { id: "play.end", group, label: "Go to the end", keys: ["End"], run: () => transport.toEnd() },
    { id: "play.back", group, label: "Previous frame", keys: [","], run: () => transport.step(-1) },
    { id: "play.forward", group, label: "Next frame", keys: ["."], run: () => transport.step(1) },
    {
      id: "play.offsetHere",
      group,
      label: "Set the start offset at the cursor",
      divided: true,
      run: () => offset.set({ ms: transport.cursor.get().written_ms, includesRepeats: false }),
    },
    {
      id: "play.clearOffset",
      group,
      label: "Clear the start offset",
      enabled: () => offset.get().ms > 0,
      run: () => transport.setOffset(0),
    },
    {
      id: "play.hearTouch",
      group,
      label: "Hear touch",
      divided: true,
      ...toggling(transport.mixer.hearsTouch),
    },
    {
      id: "play.feelTouch",
      group,
      label: "Feel touch on a gamepad or phone",
      ...toggling(transport.rumble.isOn),
    },
  );
}
