import type { Picture } from "./scene/picture";
import type { Room } from "./scene/room";
import type { Steering, Walker } from "./walker";

const radiansPerPixel = 0.006;
const leastDragPixels = 6;
const farthestGoalM = 100;

/** Whether a key is the stage's, and not the browser's. */
export function isForStage({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return !(ctrlKey || metaKey || altKey);
}

/** Keys walk, a drag looks round, a click or tap walks there, and the wheel zooms. */
export class Controls {
  /** By their places on the keyboard, whatever its layout. */
  private readonly held = new Set<string>();
  private drag?: { pointer: number; x: number; y: number; hasMoved: boolean };

  constructor(picture: Picture, room: Room, walker: Walker) {
    const { canvas } = picture;
    addEventListener("keydown", (event) => isForStage(event) && this.held.add(event.code));
    addEventListener("keyup", ({ code }) => this.held.delete(code));
    addEventListener("blur", () => this.held.clear());
    canvas.addEventListener("wheel", ({ deltaY }) => walker.zoom(1.12 ** Math.sign(deltaY)), {
      passive: true,
    });
    canvas.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
      canvas.setPointerCapture(pointerId);
      this.drag = { pointer: pointerId, x: clientX, y: clientY, hasMoved: false };
    });
    canvas.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
      const { drag } = this;
      if (drag?.pointer !== pointerId) return;
      if (!drag.hasMoved && Math.hypot(x - drag.x, y - drag.y) < leastDragPixels) return;
      walker.orbit((drag.x - x) * radiansPerPixel, (y - drag.y) * radiansPerPixel);
      this.drag = { ...drag, x, y, hasMoved: true };
    });
    canvas.addEventListener("pointerup", ({ clientX, clientY }) => {
      if (this.drag?.hasMoved !== false) return;
      const ray = picture.rayAt(clientX, clientY);
      const distanceM = room.reach(ray, farthestGoalM);
      walker.goal = distanceM === undefined ? undefined : ray.at(distanceM, ray.origin.clone());
    });
    canvas.addEventListener("lostpointercapture", () => {
      this.drag = undefined;
    });
  }

  get steering(): Steering {
    const any = (...codes: string[]): number => Number(codes.some((code) => this.held.has(code)));
    return {
      ahead: any("KeyW", "ArrowUp") - any("KeyS", "ArrowDown"),
      right: any("KeyD") - any("KeyA"),
      turn: any("ArrowRight") - any("ArrowLeft"),
      hurries: any("ShiftLeft", "ShiftRight") > 0,
    };
  }
}
