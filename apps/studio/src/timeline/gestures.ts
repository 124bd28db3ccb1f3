import type { Diagnostic } from "../core/diagnostic";
import { follow } from "../ui/follow";
import type { MenuItem } from "../ui/Menu";
import { Store } from "../ui/store";
import type { Brush } from "./brush";

/** On the canvas, with the keys that are held. */
export interface Pointer {
  x: number;
  y: number;
  /** Ctrl, or Command on a Mac. */
  mod: boolean;
  shift: boolean;
  alt: boolean;
}

/** What a gesture says beside the pointer. */
export type Remark = { text: string } | { refusal: Diagnostic };

/** What happens between a press and its release. */
export interface Drag {
  move?(pointer: Pointer): Remark | undefined;
  /** One of these three ends it. */
  finish?(): void;
  cancel?(): void;
  /** It was released before it had moved. */
  click?(): void;
  paint?(brush: Brush): void;
  /** Which ways the view follows the pointer at its edges. */
  scrolls?: { across?: boolean; down?: boolean };
}

/** Something under the pointer. */
export interface Grip {
  cursor?: string;
  press(pointer: Pointer): Drag;
  doubleClick?(pointer: Pointer): void;
  /** Selects it for a context menu, and gives the entries that are its own. */
  menu?(pointer: Pointer): MenuItem[];
}

export interface Host {
  pointerOf(event: MouseEvent): Pointer;
  /** Whether the view moved. */
  scrollAtEdges(pointer: Pointer, ways: NonNullable<Drag["scrolls"]>, elapsedMs: number): boolean;
  redraw(): void;
}

type State =
  { kind: "idle" } | { kind: "pressed"; drag: Drag } | { kind: "dragging"; drag: Drag; pointer: Pointer };

/** Runs one drag at a time. While it lasts it has the keyboard, and Escape cancels it. */
export class Gestures {
  readonly remark = new Store<(Remark & { at: Pointer }) | null>(null);
  private state: State = { kind: "idle" };
  private cancelFollowing?: () => void;

  constructor(private readonly host: Host) {}

  get isIdle(): boolean {
    return this.state.kind === "idle";
  }

  /** The one that has begun to move. */
  get drag(): Drag | undefined {
    return this.state.kind === "dragging" ? this.state.drag : undefined;
  }

  begin(down: PointerEvent, press: Grip["press"]): void {
    this.cancel();
    this.state = { kind: "pressed", drag: press(this.host.pointerOf(down)) };
    this.cancelFollowing = follow(down, {
      move: (_, event) => this.move(this.host.pointerOf(event)),
      end: () => this.release(),
      cancel: () => this.abandon(),
      key: (event) => this.noteModifiers(event),
    });
    this.host.redraw();
  }

  cancel(): void {
    this.cancelFollowing?.();
  }

  /** After the view has moved under the pointer. */
  follow(): void {
    if (this.state.kind === "dragging") this.move(this.state.pointer);
  }

  private noteModifiers({ altKey, shiftKey }: KeyboardEvent): void {
    if (this.state.kind === "dragging") this.move({ ...this.state.pointer, alt: altKey, shift: shiftKey });
  }

  private move(pointer: Pointer): void {
    const { state } = this;
    if (state.kind === "idle") return;
    if (state.kind === "pressed") this.keepScrolling(state.drag, performance.now());
    this.state = { kind: "dragging", drag: state.drag, pointer };
    const remark = state.drag.move?.(pointer);
    this.remark.set(remark ? { ...remark, at: pointer } : null);
    this.host.redraw();
  }

  private keepScrolling(drag: Drag, sinceMs: number): void {
    const { scrolls } = drag;
    if (!scrolls) return;
    requestAnimationFrame((nowMs) => {
      const { state } = this;
      if (state.kind !== "dragging" || state.drag !== drag) return;
      if (this.host.scrollAtEdges(state.pointer, scrolls, nowMs - sinceMs)) this.follow();
      this.keepScrolling(drag, nowMs);
    });
  }

  private release(): void {
    const { state } = this;
    this.end();
    if (state.kind === "dragging") state.drag.finish?.();
    if (state.kind === "pressed") state.drag.click?.();
  }

  private abandon(): void {
    const { drag } = this;
    this.end();
    drag?.cancel?.();
  }

  private end(): void {
    this.state = { kind: "idle" };
    this.remark.set(null);
    this.host.redraw();
  }
}
