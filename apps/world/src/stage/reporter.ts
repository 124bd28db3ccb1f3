import { MathUtils, type Vector3 } from "three";
import type { Input } from "troupe/world";
import type { Components, Coordinates } from "./components";
import type { Guest } from "./scene/guest";
import type { Visit } from "./visit";

const toMillimetres = ({ x, y, z }: Coordinates | Vector3): Coordinates => ({
  x: Number(x.toFixed(3)),
  y: Number(y.toFixed(3)),
  z: Number(z.toFixed(3)),
});

/** Tells the world what has changed of this page's guest. */
export class Reporter {
  private readonly sent = new Map<string, string>();

  constructor(private readonly visit: Visit) {}

  report({ root, emote, gaze }: Guest): void {
    this.send("improbable.Position", { coords: toMillimetres(root.position) });
    this.send("troupe.Facing", { yaw_deg: Math.round(MathUtils.radToDeg(root.rotation.y)) % 360 });
    this.send("troupe.Emote", { name: emote });
    this.send("troupe.Gaze", { target: gaze && toMillimetres(gaze) });
  }

  /** For a new entity, which knows none of it, or one that may have missed some. */
  forget(): void {
    this.sent.clear();
  }

  private send<Name extends keyof Components>(
    component: Name,
    fields: Input<Components[Name]["data"]>,
  ): void {
    const { client, own } = this.visit;
    const text = JSON.stringify(fields);
    if (own === undefined || text === this.sent.get(component)) return;
    this.sent.set(component, text);
    client.send(own, component, fields, { quiet: true });
  }
}
