import type { Core } from "../core/core";
import { preference } from "../ui/store";

const stepMs = 30;
/** A motor stops by itself after this long, should the page stall. */
const lastsMs = 4 * stepMs;

/** Touch on a gamepad or a phone, where the browser allows. */
export class Rumble {
  readonly isOn = preference<boolean>("feel-touch", true);
  private isMoving = false;
  private sentAtMs = Number.NEGATIVE_INFINITY;

  constructor(private readonly core: Core) {
    this.isOn.subscribe(() => this.stop());
    window.addEventListener("pagehide", () => this.stop());
    document.addEventListener("visibilitychange", () => this.stop());
  }

  /** Call it at each frame of playing. */
  follow(playedMs: number): void {
    if (!this.isOn.get() || document.hidden || Math.abs(playedMs - this.sentAtMs) < stepMs) return;
    const motors = gamepadMotors();
    if ((motors.length === 0 && !isPhone()) || !this.core.call<boolean>("touch.is_present")) return;
    // It overlaps the next step, which may come a frame late.
    const span = { from_ms: playedMs, to_ms: playedMs + 1.5 * stepMs };
    const [strong = 0, weak = strong] = this.core.call<number[]>("touch.levels", span);
    if (strong === 0 && weak === 0) this.stop();
    else this.move(motors, strong, weak);
    this.sentAtMs = playedMs;
  }

  stop(): void {
    this.sentAtMs = Number.NEGATIVE_INFINITY;
    if (!this.isMoving) return;
    this.isMoving = false;
    for (const motor of gamepadMotors()) motor.reset().catch(ignore);
    if (isPhone()) navigator.vibrate(0);
  }

  private move(motors: GamepadHapticActuator[], strongMagnitude: number, weakMagnitude: number): void {
    this.isMoving = true;
    for (const motor of motors)
      motor.playEffect("dual-rumble", { duration: lastsMs, strongMagnitude, weakMagnitude }).catch(ignore);
    // A phone's motor is only on or off, so a level is a share of the step.
    if (isPhone()) navigator.vibrate(Math.ceil(stepMs * Math.max(strongMagnitude, weakMagnitude)));
  }
}

/** A gamepad that was unplugged, or cannot rumble, is simply still. */
function ignore(): void {}

function gamepadMotors(): GamepadHapticActuator[] {
  const gamepads = "getGamepads" in navigator ? navigator.getGamepads() : [];
  return gamepads.flatMap((gamepad) => gamepad?.vibrationActuator ?? []);
}

function isPhone(): boolean {
  return "vibrate" in navigator && navigator.maxTouchPoints > 0;
}
