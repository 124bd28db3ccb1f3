import type { Codec } from "./codec.js";
import { put } from "./messages.js";
import type { Quanta, Target, ViewMessage } from "./protocol.js";
import type { Authority, EntityId, Fields, Op } from "./types.js";

interface Seen {
  id: EntityId;
  components: Record<string, Fields>;
  authority: Map<string, Exclude<Authority, "none">>;
}

type Coordinates = Record<"x" | "y" | "z", number>;

const position = "improbable.Position";

/** A worker's copy of what it sees. Each change adds the ops that tell of it. */
export class View {
  readonly entities = new Map<EntityId, Seen>();

  apply(message: ViewMessage, codec: Codec, precisionM: number, ops: Op[]): void {
    switch (message.kind) {
      case "addEntity":
        this.entities.set(message.entity, { id: message.entity, components: {}, authority: new Map() });
        ops.push({ kind: "addEntity", entity: message.entity });
        break;
      case "removeEntity":
        this.remove(this.seen(message.entity), ops);
        break;
      case "place":
        this.move(message.at, { x: 0, y: 0, z: 0 }, precisionM, ops);
        break;
      case "moves":
        for (const step of message.steps)
          this.move(step, this.dataOf(step.entity, position).coords as Coordinates, precisionM, ops);
        break;
      default:
        this.applyToComponent(message, codec, ops);
    }
  }

  /** For a quiet update, which the world does not send back. */
  applyOwn(entity: EntityId, component: string, fields: Fields): void {
    const seen = this.entities.get(entity);
    if (seen?.authority.has(component) && Object.hasOwn(seen.components, component))
      this.change(entity, component, fields);
  }

  clear(ops: Op[]): void {
    for (const seen of this.entities.values()) this.remove(seen, ops);
  }

  private applyToComponent(message: Extract<ViewMessage, Target>, codec: Codec, ops: Op[]): void {
    const type = codec.componentWithId(message.component);
    if (!type) return; // An ACL may name any id.
    const { id: entity, components, authority } = this.seen(message.entity);
    const component = type.name;
    if (message.kind === "addComponent") {
      const data = type.data.decode(message.data);
      put(components, component, data);
      ops.push({ kind: "addComponent", entity, component, data });
    } else if (message.kind === "removeComponent") {
      delete components[component];
      ops.push({ kind: "removeComponent", entity, component });
    } else if (message.kind === "authority") {
      if (message.authority === "none") authority.delete(component);
      else authority.set(component, message.authority);
      ops.push({ kind: "authority", entity, component, authority: message.authority });
    } else if (message.kind === "update") {
      const { fields, events } = type.decodeUpdate(message.update);
      this.change(entity, component, fields);
      ops.push({ kind: "update", entity, component, fields, events });
    }
  }

  private move({ entity, x, y, z }: Quanta, from: Coordinates, precisionM: number, ops: Op[]): void {
    const moved = (start: number, steps: number): number =>
      (Math.floor(start / precisionM + 0.5) + steps) * precisionM;
    const fields = { coords: { x: moved(from.x, x), y: moved(from.y, y), z: moved(from.z, z) } };
    this.change(entity, position, fields);
    ops.push({ kind: "update", entity, component: position, fields, events: {} });
  }

  private change(entity: EntityId, component: string, fields: Fields): void {
    put(this.seen(entity).components, component, { ...this.dataOf(entity, component), ...fields });
  }

  private remove({ id: entity, components, authority }: Seen, ops: Op[]): void {
    for (const component of authority.keys())
      ops.push({ kind: "authority", entity, component, authority: "none" });
    for (const component of Object.keys(components)) ops.push({ kind: "removeComponent", entity, component });
    ops.push({ kind: "removeEntity", entity });
    authority.clear();
    this.entities.delete(entity);
  }

  private seen(entity: EntityId): Seen {
    const seen = this.entities.get(entity);
    if (!seen) throw new RangeError(`entity ${entity} is not in view`);
    return seen;
  }

  private dataOf(entity: EntityId, component: string): Fields {
    const data = this.seen(entity).components[component];
    if (!data) throw new RangeError(`entity ${entity} has no ${component} in view`);
    return data;
  }
}
