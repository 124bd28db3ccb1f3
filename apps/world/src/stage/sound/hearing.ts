import { preference, Store } from "studio/ui/store";
import type { Vector3 } from "three";
import type { EntityId } from "troupe/world";
import type { Speech } from "../components";
import type { Crowd } from "../scene/crowd";
import { Guest } from "../scene/guest";
import { Performer } from "../scene/performer";
import { Ears } from "./ears";
import { Soundtrack } from "./soundtrack";
import { Speaker } from "./speaker";

/** A performer's sound is made ready this far outside earshot. */
const marginM = 2;

/** All that the guest hears: the performers and the other guests within earshot. */
export class Hearing {
  readonly ears: Ears;
  readonly hearsPerformers = preference<boolean>("hear-performers", true);
  readonly hearsVoices = preference<boolean>("hear-voices", true);
  readonly muted = new Store<ReadonlySet<EntityId>>(new Set());
  private readonly soundtracks = new Map<Performer, Soundtrack>();
  private readonly speakers = new Map<Guest, Speaker>();

  constructor(
    private readonly crowd: Crowd,
    private readonly earshotM: number,
    private readonly nowMs: () => number,
  ) {
    this.ears = new Ears(nowMs);
    for (const store of [this.hearsPerformers, this.hearsVoices, this.muted, crowd.members])
      store.subscribe(() => this.refresh());
  }

  toggleMute(speaker: EntityId): void {
    const muted = new Set(this.muted.get());
    if (!muted.delete(speaker)) muted.add(speaker);
    this.muted.set(muted);
  }

  /** Call it several times a second. */
  attend(position: Vector3, ahead: Vector3): void {
    this.ears.attend(position, ahead);
    this.refresh();
  }

  hear(id: EntityId, speech: Speech): void {
    const guest = this.crowd.members.get().get(id)?.figure;
    if (!(guest instanceof Guest) || !this.isHeard(id) || !("AudioDecoder" in window)) return;
    const speaker = this.speakers.get(guest) ?? new Speaker(this.ears, guest, this.earshotM);
    this.speakers.set(guest, speaker);
    speaker.hear(speech);
  }

  private isHeard(speaker: EntityId): boolean {
    return this.ears.isAwake && this.earshotM > 0 && this.hearsVoices.get() && !this.muted.get().has(speaker);
  }

  private isAudible({ look, act, eyes }: Performer): boolean {
    const isNear = this.earshotM > 0 && eyes.distanceTo(this.ears.position) < this.earshotM + marginM;
    return this.ears.isAwake && this.hearsPerformers.get() && isNear && !!look && !!act?.paths.length;
  }

  private refresh(): void {
    const members = [...this.crowd.members.get().values()];
    const heard = new Set(members.filter(({ id }) => this.isHeard(id)).map(({ figure }) => figure));
    closeUnless(this.speakers, (guest) => heard.has(guest));

    const audible = members.flatMap(({ figure }) =>
      figure instanceof Performer && this.isAudible(figure) ? [figure] : [],
    );
    closeUnless(
      this.soundtracks,
      (each, { revision }) => audible.includes(each) && revision === this.ears.revision,
    );
    for (const performer of audible) {
      const soundtrack =
        this.soundtracks.get(performer) ?? new Soundtrack(this.ears, performer, this.earshotM);
      this.soundtracks.set(performer, soundtrack);
      soundtrack.feed(this.nowMs());
    }
  }
}

function closeUnless<Key, Sound extends { close(): void }>(
  sounds: Map<Key, Sound>,
  stays: (key: Key, sound: Sound) => boolean,
): void {
  for (const [key, sound] of sounds) {
    if (stays(key, sound)) continue;
    sound.close();
    sounds.delete(key);
  }
}
