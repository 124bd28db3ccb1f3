import { Output } from "studio/sound/output";
import { Vector3 } from "three";
import { speechFormat } from "../components";

/** The two clocks are matched anew once they have been this far apart for a few readings. */
const mostDriftMs = 12;
const readingsToAgree = 3;

/** Somewhere that sound comes from. It fades to nothing at its reach. */
export class Source {
  readonly context: AudioContext;
  /** Whatever is connected to this is heard from there. */
  readonly master: PannerNode;

  constructor(output: Output, reachM: number) {
    this.context = output.context;
    this.master = new PannerNode(this.context, {
      distanceModel: "linear",
      refDistance: Math.min(1.5, reachM / 2),
      maxDistance: reachM,
    });
    this.master.connect(output.master);
  }

  place({ x, y, z }: Vector3): void {
    this.master.positionX.value = x;
    this.master.positionY.value = y;
    this.master.positionZ.value = z;
  }

  close(): void {
    this.master.disconnect();
  }
}

/** The guest's hearing, and what the audio clock reads as each moment of world time leaves the speakers. */
export class Ears {
  readonly output = new Output({ sampleRate: speechFormat.sampleRate });
  readonly position = new Vector3();
  /** It rises when the clocks are matched anew, and what was scheduled before is then out of step. */
  revision = 0;
  /** The world time at which the audio clock's 0 was heard. */
  private originMs?: number;
  private strayReadings = 0;

  constructor(private readonly nowMs: () => number) {}

  get isAwake(): boolean {
    return this.originMs !== undefined;
  }

  audioTimeOf(worldMs: number): number {
    return (worldMs - (this.originMs ?? 0)) / 1000;
  }

  worldTimeOf(audioS: number): number {
    return (this.originMs ?? 0) + 1000 * audioS;
  }

  /** Call it several times a second. */
  attend(position: Vector3, ahead: Vector3): void {
    const { context } = this.output;
    this.position.copy(position);
    // Firefox has only these older forms.
    context.listener.setPosition(position.x, position.y, position.z);
    context.listener.setOrientation(ahead.x, 0, ahead.z, 0, 1, 0);
    if (context.state !== "running" || context.currentTime === 0) return;

    const originMs = this.nowMs() - 1000 * this.output.heardS();
    const isStray = Math.abs(originMs - (this.originMs ?? originMs)) > mostDriftMs;
    this.strayReadings = isStray ? this.strayReadings + 1 : 0;
    if (this.originMs !== undefined && this.strayReadings < readingsToAgree) return;
    this.originMs = originMs;
    this.strayReadings = 0;
    this.revision++;
  }
}
