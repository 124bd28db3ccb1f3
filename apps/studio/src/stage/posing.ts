import type { Studio } from "../app/studio";
import { preference, Store } from "../ui/store";

export type Point = [x: number, y: number];
export type Point3 = [x: number, y: number, z: number];

/** In the pixels of the robot's screen. */
export interface FaceHandle {
  name: string;
  tool: string;
  role: "move" | "size" | "turn" | "lid" | "bend" | "corner";
  place: Point;
  guide: Point[];
}

/** In the space of the robot's body. */
export interface MotorHandle {
  name: string;
  unit: string;
  value: number;
  min: number;
  max: number;
  place: Point3;
  guide: Point3[];
}

export interface Handles {
  screen: Point;
  face: FaceHandle[];
  motors: MotorHandle[];
}

export interface Sight {
  eye: { x: number; y: number; z: number };
  direction: { x: number; y: number; z: number };
}

declare module "../editor/edits" {
  interface Edits {
    key_pose: { time_ms: number };
  }
}

/** The pose that the core lays over the frame at the cursor, until it is keyed or the cursor moves. */
export class Posing {
  readonly active = new Store(false);
  readonly isUnkeyed = new Store(false);
  readonly mirrored = new Store(true);
  readonly autoKey = preference<boolean>("auto-key", false);
  /** It rises whenever the pose is shaped. */
  readonly revision = new Store(0);
  private cursorMs = 0;

  constructor(
    private readonly studio: Studio,
    private readonly redraw: () => void,
  ) {
    const { cast, editor, transport } = studio;
    for (const store of [this.active, editor.opened, transport.playing]) store.subscribe(() => this.drop());
    cast.actor.subscribe(() => cast.actor.get().model === "robot" || this.active.set(false));
    transport.cursor.subscribe(() => {
      if (transport.cursor.get().written_ms !== this.cursorMs) this.drop();
      this.cursorMs = transport.cursor.get().written_ms;
    });
  }

  handles(): Handles {
    return this.studio.core.call<Handles>("pose.handles");
  }

  /** Each drag that follows is measured from here. */
  begin(): void {
    if (this.studio.transport.playing.get()) this.studio.transport.stop();
    this.shape("pose.begin");
  }

  dragFace(handle: number, [x, y]: Point): void {
    this.shape("pose.drag_face", { handle, x, y, mirrored: this.mirrored.get() });
  }

  dragMotor(handle: number, to: Sight | { value: number }): void {
    this.shape("pose.drag_motor", { handle, ...to });
  }

  end(): void {
    if (this.autoKey.get() && this.isUnkeyed.get()) this.key();
  }

  cancel(): void {
    this.shape("pose.cancel");
  }

  restFace(): void {
    this.begin();
    this.shape("pose.rest_face");
    this.end();
  }

  key(): void {
    const { editor, transport } = this.studio;
    if (editor.apply("key the pose", { type: "key_pose", time_ms: transport.cursor.get().written_ms }))
      this.drop();
  }

  drop(): void {
    if (this.isUnkeyed.get()) this.shape("pose.drop");
  }

  private shape(command: string, args?: object): void {
    this.isUnkeyed.set(this.studio.core.call<boolean>(command, args));
    this.revision.set(this.revision.get() + 1);
    this.redraw();
  }
}
