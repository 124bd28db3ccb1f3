import type { Studio } from "../app/studio";
import { Store } from "../ui/store";

export interface Actor {
  /** A built-in's name, or a path. */
  source: string;
  model: "robot" | "gltf" | "puppet" | "none";
  /** What a score may key, and launch. */
  channels: string[];
  emotes: string[];
}

/** Who is on the stage. */
export class Cast {
  /** It is set anew whenever the character, or its sheet, changes. */
  readonly actor = new Store<Actor>({ source: "vector", model: "robot", channels: [], emotes: [] });

  constructor(private readonly studio: Studio) {}

  async load(source: string): Promise<void> {
    this.studio.core.call("casting.load", { source });
  }
}
