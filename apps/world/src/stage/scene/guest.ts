import { MathUtils, Vector3 } from "three";
import { type Coordinates, isSpoken } from "../components";
import { type Company, Figure } from "./figure";
import { turnBetween } from "./glide";

const speakingMs = 300;
/** Further round than this, it would look over its shoulder. */
const widestLookDeg = 100;

/** The avatar of somebody who is there live. */
export class Guest extends Figure {
  emote = "";
  gaze: Coordinates | null = null;
  /** In metres a second. */
  speed = 0;
  readonly loaded: Promise<void>;
  private mouths: { timeMs: number; mouth: Uint8Array }[] = [];
  private spokeAtMs = Number.NEGATIVE_INFINITY;
  /** What the core was last told, by command. */
  private readonly told = new Map<string, string>();

  constructor(
    company: Company,
    readonly character: string,
  ) {
    super(company);
    this.loaded = this.load(
      async () => {
        const model = await this.borrow(company.library.model(character));
        company.core.call("figure.attend", { figure: this.key, model: model.key, seed: this.key });
        return model;
      },
      { isGuest: true },
    );
  }

  get isSpeaking(): boolean {
    return this.company.nowMs() - this.spokeAtMs < speakingMs;
  }

  /** The mouth of a `Speech`, to be shown at that world time. */
  speak(timeMs: number, mouth: Uint8Array): void {
    const staleMs = this.company.nowMs() - 1000;
    this.mouths = [...this.mouths.filter((each) => each.timeMs > staleMs), { timeMs, mouth }];
    if (isSpoken(mouth)) this.spokeAtMs = timeMs;
  }

  override pose(nowMs: number, isNear: boolean): void {
    this.attempt(({ unitM }) => {
      for (const { timeMs, mouth } of this.mouths.filter((each) => each.timeMs <= nowMs))
        this.company.core.call("guest.speak", { figure: this.key, time_ms: timeMs }, mouth);
      this.mouths = this.mouths.filter((each) => each.timeMs > nowMs);
      this.tell("guest.emote", nowMs, { name: this.model?.emotes.includes(this.emote) ? this.emote : "" });
      this.tell("guest.walk", nowMs, { speed: Math.round(10 * this.speed) / 10 / unitM });
      this.tell("guest.look", nowMs, this.lookAngles());
    });
    super.pose(nowMs, isNear);
  }

  private tell(command: string, time_ms: number, args: object): void {
    const text = JSON.stringify(args);
    if (text !== this.told.get(command))
      this.company.core.call(command, { figure: this.key, time_ms, ...args });
    this.told.set(command, text);
  }

  /** In steps of a few degrees, since each new target makes the eyes jump. */
  private lookAngles(): object {
    if (!this.gaze) return {};
    const { x, y, z } = new Vector3().copy(this.gaze).sub(this.eyes);
    const stepped = (angle: number): number => 4 * Math.round(MathUtils.radToDeg(angle) / 4);
    const yaw_deg = stepped(turnBetween(this.root.rotation.y, Math.atan2(x, z)));
    const pitch_deg = stepped(Math.atan2(y, Math.hypot(x, z)));
    return Math.abs(yaw_deg) <= widestLookDeg && Number.isFinite(pitch_deg) ? { yaw_deg, pitch_deg } : {};
  }
}
