import type { Core } from "../core/core";
import { preference, Store } from "../ui/store";

export interface Device {
  name: string;
  /** Each effect plays on the actuator of its index. Otherwise all are merged onto one. */
  composite: boolean;
  motors: string[];
  /** The name of each actuator index, or null where that is unavailable. */
  actuators: (string | null)[];
}

/** What touch is played on. */
export class DeviceChoice {
  readonly stock: Device[];
  readonly chosen: Store<Device>;
  private readonly name = preference<string>("device", "");
  private readonly composite = preference<boolean>("device-composite", false);

  constructor(private readonly core: Core) {
    this.stock = core.call<Device[]>("touch.devices");
    const { name } = this.stock.find((device) => device.name === this.name.get()) ?? this.stock[0] ?? {};
    this.chosen = new Store(
      core.call<Device>("touch.choose_device", { name, composite: this.composite.get() }),
    );
  }

  choose(name: string, composite: boolean): void {
    this.chosen.set(this.core.call<Device>("touch.choose_device", { name, composite }));
    this.name.set(name);
    this.composite.set(composite);
  }
}
