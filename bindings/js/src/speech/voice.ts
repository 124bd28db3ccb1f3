import type { Actor } from "../core/actor.js";
import { type Mouth, restingMouth } from "../core/mouth.js";
import type { Order, Report } from "../worklet/messages.js";
import { heardTime } from "./clock.js";

/** @internal */
export interface Follower {
  readonly actor: Actor;
  /** The strongest since its last frame, which is longer than a mouth's. */
  emphasis: number;
}

/** A frame that no other follows is shown for this long. */
const patienceSeconds = 0.2;

/** Sound whose mouth is found on the audio thread. An avatar or a performer can `follow` it. */
export abstract class Voice {
  readonly context: AudioContext;
  /** @internal */
  readonly followers = new Set<Follower>();
  /** @internal */
  protected isDisposed = false;
  private readonly node: AudioWorkletNode;
  private readonly coming: Mouth[] = [];
  private present = restingMouth;
  private readonly followContext = () => this.context.state === "closed" && this.dispose();

  /** @internal */
  constructor(context: AudioContext, node: AudioWorkletNode) {
    this.context = context;
    this.node = node;
    context.addEventListener("statechange", this.followContext);
    node.port.onmessage = ({ data }: MessageEvent<Report>) => {
      this.receive(data);
      // A hidden page draws no frames.
      this.catchUp(this.clock());
    };
  }

  /** For what is being heard now. It is at rest while the context is suspended. */
  get mouth(): Mouth {
    if (this.isDisposed) return restingMouth;
    const now = this.clock();
    this.catchUp(now);
    const isStale = this.context.state !== "running" || now - this.present.timeSeconds > patienceSeconds;
    return isStale ? restingMouth : this.present;
  }

  /** Stops its sound and its work. Closing the context does so too. */
  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.order({ kind: "close" });
    this.node.port.onmessage = null;
    this.context.removeEventListener("statechange", this.followContext);
    this.node.disconnect();
  }

  /** @internal The context's time whose mouth is to be shown. */
  protected clock(): number {
    return heardTime(this.context);
  }

  /** @internal */
  protected order(order: Order, transfer: Transferable[] = []): void {
    this.node.port.postMessage(order, transfer);
  }

  /** @internal */
  protected receive(report: Report): void {
    if (report.kind === "mouths") this.coming.push(...report.mouths);
  }

  /** @internal What is shown of a frame whose time has come. */
  protected shown(mouth: Mouth): Mouth {
    return mouth;
  }

  /** @internal */
  protected catchUp(now: number): void {
    for (let next = this.coming[0]; next && next.timeSeconds <= now; next = this.coming[0]) {
      this.coming.shift();
      this.present = this.shown(next);
      for (const follower of this.followers)
        follower.emphasis = Math.max(follower.emphasis, this.present.emphasis);
    }
  }
}
