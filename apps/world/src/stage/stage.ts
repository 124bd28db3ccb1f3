import { Notices } from "studio/app/notices";
import type { Core } from "studio/core/core";
import { Store } from "studio/ui/store";
import { MathUtils, Vector3 } from "three";
import type { Ticket, Venue } from "./admission";
import type { Seen } from "./components";
import { Controls } from "./controls";
import { eachFrame } from "./frames";
import { Library } from "./library";
import { Reporter } from "./reporter";
import { Crowd } from "./scene/crowd";
import type { Company, Figure } from "./scene/figure";
import { turnBetween } from "./scene/glide";
import { Guest } from "./scene/guest";
import { Picture } from "./scene/picture";
import { Room } from "./scene/room";
import { Hearing } from "./sound/hearing";
import { Talker } from "./sound/talker";
import { Visit } from "./visit";
import { Walker } from "./walker";

const beatMs = 1000 / 15;
const longestStepS = 0.5;
const gazeReachM = 5;
/** Emotes that end by themselves. Any other stays until it is chosen again. */
const gestures = new Set(["nod", "shake", "wink", "brows_up"]);
const gestureMs = 1600;

/** The parts of the page, and the two loops that drive them: one for each frame, and a steady beat. */
export class Stage implements Company {
  readonly notices = new Notices();
  readonly picture = new Picture();
  readonly crowd = new Crowd(this);
  readonly emote = new Store("");
  readonly emotes = new Store<string[]>([]);
  readonly visit: Visit;
  readonly library: Library;
  readonly walker: Walker;
  readonly hearing: Hearing;
  readonly talker: Talker;
  /** This page's guest, who also stands at the door as a preview. */
  own?: Guest;
  private readonly room: Room;
  private readonly controls: Controls;
  private readonly reporter: Reporter;
  private gestureEnd?: ReturnType<typeof setTimeout>;

  constructor(
    readonly core: Core,
    readonly venue: Venue,
  ) {
    this.visit = new Visit({
      arrived: (own, isBack) => this.arrive(own, isBack),
      changed: (entities) => this.crowd.follow(this.visit.client.view, entities),
      heard: (speaker, speech) => this.hearing.hear(speaker, speech),
      unheard: () => this.reporter.forget(),
      left: () => this.leave(),
    });
    const { client } = this.visit;
    this.library = new Library(core, (hash) => client.download(hash));
    this.room = new Room(new Vector3(...venue.spawn.position));
    this.walker = new Walker(this.room);
    this.controls = new Controls(this.picture, this.room, this.walker);
    this.reporter = new Reporter(this.visit);
    this.hearing = new Hearing(this.crowd, venue.earshot_m, () => this.nowMs());
    this.talker = new Talker(core, {
      mouth: (mouth) => this.own?.speak(this.nowMs(), mouth),
      say: (speech) => {
        if (this.visit.own !== undefined)
          client.send(this.visit.own, "troupe.Voice", {}, { events: { speech }, quiet: true });
      },
      fail: (error) => this.notices.fail(error, "Others cannot hear you"),
    });
    this.picture.scene.add(this.room.root, this.crowd.root);
    this.leave();
  }

  nowMs(): number {
    return this.visit.client.now() / 1000;
  }

  async start(): Promise<void> {
    const { room } = this.venue;
    const furnish = async (hash: string) =>
      this.room.furnish(this.core, await this.library.model(hash).value);
    if (room) await this.notices.attempt(() => furnish(room), "The room cannot be shown");
    eachFrame((elapsedS) => this.draw(Math.min(elapsedS, longestStepS)));
    setInterval(() => this.beat(), beatMs);
  }

  wear(character: string): void {
    if (character === this.own?.character) return;
    this.own?.dispose();
    const own = new Guest(this, character);
    this.own = own;
    this.picture.scene.add(own.root);
    void own.loaded.then(() => {
      if (own !== this.own) return;
      this.emotes.set(own.model?.emotes ?? []);
      if (own.fault) this.notices.fail(own.fault, "This avatar cannot be shown");
    });
  }

  /** It must follow a click or a key, or the browser keeps the page silent. */
  enter(ticket: Ticket): Promise<void> {
    void this.hearing.ears.output.wake();
    return this.visit.enter(ticket);
  }

  toggleEmote(name: string): void {
    clearTimeout(this.gestureEnd);
    this.emote.set(name === this.emote.get() ? "" : name);
    if (gestures.has(name)) this.gestureEnd = setTimeout(() => this.emote.set(""), gestureMs);
  }

  private get isInside(): boolean {
    return ["inside", "reconnecting"].includes(this.visit.status.get().state);
  }

  private get figures(): Figure[] {
    return [...this.crowd.members.get().values()].map(({ figure }) => figure);
  }

  /** After a reconnection the guest stays where it was, and the others are cast afresh. */
  private arrive({ components }: Seen, isBack: boolean): void {
    this.crowd.follow(new Map(), this.crowd.members.get().keys());
    this.reporter.forget();
    const coords = components["improbable.Position"]?.coords;
    if (!isBack && coords) this.walker.place(coords, MathUtils.degToRad(this.venue.spawn.facing_deg));
    this.wear(components["troupe.Avatar"]?.character ?? "");
    this.stand();
  }

  private leave(): void {
    const { position, facing_deg } = this.venue.spawn;
    this.crowd.follow(new Map(), this.crowd.members.get().keys());
    this.talker.stop();
    this.emote.set("");
    this.walker.place(new Vector3(...position), MathUtils.degToRad(facing_deg));
  }

  private draw(elapsedS: number): void {
    const { own, walker, picture } = this;
    if (!own) return;
    const heightM = own.look?.heightM ?? 1.6;
    if (this.isInside) {
      walker.advance(elapsedS, this.controls.steering);
      walker.follow(picture.camera, heightM);
    } else {
      walker.present(picture.camera, heightM);
    }
    this.stand();
    this.crowd.advance(elapsedS);
    picture.draw(this.figures, own, this.nowMs());
  }

  private stand(): void {
    const { own, walker } = this;
    if (!own) return;
    own.root.position.copy(walker.position);
    own.root.rotation.y = this.isInside ? walker.yaw : walker.yaw + Math.PI - 0.3;
    own.speed = this.isInside ? walker.speed : 0;
    own.emote = this.isInside ? this.emote.get() : "smile";
  }

  private beat(): void {
    const { own } = this;
    if (!own || !this.isInside) return;
    this.stand();
    own.gaze = nearestAhead(own, this.figures)?.eyes ?? null;
    this.reporter.report(own);
    this.hearing.attend(own.eyes, this.picture.camera.getWorldDirection(new Vector3()));
  }
}

/** Whom a guest looks at. */
function nearestAhead({ root }: Figure, figures: Figure[]): Figure | undefined {
  const wayTo = (figure: Figure): Vector3 => figure.root.position.clone().sub(root.position);
  const isAhead = (way: Vector3): boolean =>
    way.length() < gazeReachM &&
    Math.abs(turnBetween(root.rotation.y, Math.atan2(way.x, way.z))) < Math.PI / 3;
  return figures
    .filter((figure) => figure.look && isAhead(wayTo(figure)))
    .sort((a, b) => wayTo(a).length() - wayTo(b).length())[0];
}
