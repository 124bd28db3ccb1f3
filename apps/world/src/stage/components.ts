// What the stage uses of troupe/stage.schema and the standard library.

import type { SeenEntity, WorldClient } from "troupe/world";

export type Coordinates = Record<"x" | "y" | "z", number>;

export interface Performance {
  score: string;
  timeline: string;
  character: string;
  start_time_us: bigint;
  rate: number;
  seed: bigint;
  loop: boolean;
}

export interface Speech {
  index: number;
  opus: Uint8Array;
  mouth: Uint8Array;
}

export const isSpoken = (mouth: Uint8Array): boolean => Boolean(mouth.at(-1));

/** Of each `Speech`. */
export const speechS = 0.02;
export const speechFormat = { codec: "opus", sampleRate: 48_000, numberOfChannels: 1 };

type None = Record<never, never>;
type Component<Data, Events = None> = { data: Data; events: Events; commands: None };

export interface Components {
  "improbable.Position": Component<{ coords: Coordinates }>;
  "troupe.Performance": Component<Performance>;
  "troupe.Name": Component<{ text: string }>;
  "troupe.Facing": Component<{ yaw_deg: number }>;
  "troupe.Avatar": Component<{ character: string }>;
  "troupe.Emote": Component<{ name: string }>;
  "troupe.Voice": Component<None, { speech: Speech }>;
  "troupe.Gaze": Component<{ target: Coordinates | null }>;
}

export type Client = WorldClient<Components>;
export type Seen = SeenEntity<Components>;
