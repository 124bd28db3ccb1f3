import { Store } from "studio/ui/store";
import { Group, MathUtils } from "three";
import type { EntityId } from "troupe/world";
import type { Seen } from "../components";
import type { Company } from "./figure";
import { Glide } from "./glide";
import { Guest } from "./guest";
import { Performer } from "./performer";

export interface Member {
  readonly id: EntityId;
  readonly figure: Guest | Performer;
  readonly glide: Glide;
}

/** More would exhaust a page, so the rest are left out. */
const mostMembers = 256;

function isCastFor(figure: Guest | Performer, { components }: Seen): boolean {
  const performance = components["troupe.Performance"];
  if (figure instanceof Guest)
    return !performance && figure.character === components["troupe.Avatar"]?.character;
  const isSame = ([name, value]: [string, unknown]) =>
    Object.is(value, Reflect.get(figure.performance, name));
  return performance !== undefined && Object.entries(performance).every(isSame);
}

/** A figure for each of the other entities in view. */
export class Crowd {
  readonly root = new Group();
  /** It is set anew when somebody comes or goes. */
  readonly members = new Store<ReadonlyMap<EntityId, Member>>(new Map());

  constructor(private readonly company: Company) {}

  /** Takes on these entities' state. One that is not in `view` has left. */
  follow(view: ReadonlyMap<EntityId, Seen>, changed: Iterable<EntityId>): void {
    const members = new Map(this.members.get());
    let hasTurnedOver = false;
    for (const id of changed) {
      const seen = view.get(id);
      const before = members.get(id);
      const stays = seen && before && isCastFor(before.figure, seen);
      if (!stays) {
        before?.figure.dispose();
        members.delete(id);
      }
      const member = stays ? before : seen && members.size < mostMembers ? this.cast(seen) : undefined;
      if (member && seen) members.set(id, direct(member, seen));
      hasTurnedOver ||= member !== before;
    }
    if (hasTurnedOver) this.members.set(members);
  }

  advance(elapsedS: number): void {
    for (const { figure, glide } of this.members.get().values()) {
      glide.advance(elapsedS);
      figure.root.position.copy(glide.position);
      figure.root.rotation.y = glide.yaw;
      if (figure instanceof Guest) figure.speed = glide.speed;
    }
  }

  private cast({ id, components }: Seen): Member | undefined {
    const performance = components["troupe.Performance"];
    const avatar = components["troupe.Avatar"];
    const figure = performance
      ? new Performer(this.company, performance)
      : avatar && new Guest(this.company, avatar.character);
    if (figure) this.root.add(figure.root);
    return figure && { id, figure, glide: new Glide() };
  }
}

function direct(member: Member, { components }: Seen): Member {
  const { figure, glide } = member;
  const coords = components["improbable.Position"]?.coords;
  if (coords) glide.aim(coords, MathUtils.degToRad((components["troupe.Facing"]?.yaw_deg ?? 0) % 360));
  figure.name = components["troupe.Name"]?.text ?? "";
  if (figure instanceof Guest) {
    figure.emote = components["troupe.Emote"]?.name ?? "";
    figure.gaze = components["troupe.Gaze"]?.target ?? null;
  }
  return member;
}
