// What passes between the page and its courier.

import type { Bytes } from "../core/core";

export interface Performer {
  score: Bytes;
  character: Bytes;
  timeline: string;
  /** In metres, with y up. */
  position: Record<"x" | "y" | "z", number>;
  facingDeg: number;
  loop: boolean;
}

/** Takes down whatever was published under `name`, and puts `performer` in its place if there is one. */
export interface Errand {
  address: string;
  token: string;
  name: string;
  performer: Performer | null;
}
