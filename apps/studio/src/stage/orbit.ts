import { Store } from "../ui/store";

/** How the user has moved the camera from its usual place. */
export interface Turn {
  /** Radians round the subject, and up from the usual height. */
  yaw: number;
  pitch: number;
  zoom: number;
}

const usual: Turn = { yaw: 0, pitch: 0, zoom: 1 };

function within(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export class Orbit {
  readonly turn = new Store(usual);

  swing(yaw: number, pitch: number): void {
    const turn = this.turn.get();
    this.turn.set({ ...turn, yaw: turn.yaw + yaw, pitch: within(turn.pitch + pitch, -0.3, 1.2) });
  }

  zoom(factor: number): void {
    const turn = this.turn.get();
    this.turn.set({ ...turn, zoom: within(turn.zoom * factor, 0.25, 4) });
  }

  reset(): void {
    this.turn.set(usual);
  }

  get isUsual(): boolean {
    return this.turn.get() === usual;
  }
}
