import { compile, once } from "./assets.js";
import { Character, type CharacterOptions } from "./character.js";
import { Engine, type FileContent } from "./engine.js";
import { LiveLipSync, lipSyncOf } from "./lipSync.js";
import type { Mouth } from "./mouth.js";
import { Performer, type PerformerOptions } from "./performer.js";
import type { Samples } from "./samples.js";
import { Clip, Score } from "./score.js";

/** The whole of Troupe's core, in a page, a worker or Node. */
export class Troupe {
  /** Every call gives the same one. */
  static readonly load: () => Promise<Troupe> = once(async () => {
    const module = await compile(new URL("../assets/troupe.wasm", import.meta.url));
    return new Troupe(await Engine.start(module));
  });

  /** @internal */
  readonly engine: Engine;

  private constructor(engine: Engine) {
    this.engine = engine;
  }

  /** Recognises the format by content. */
  readScore(file: FileContent): Score {
    return new Score(this.engine, file);
  }

  stockCharacter(name: "vector" | "head" | "puppet"): Character {
    return Character.stock(this.engine, name);
  }

  /** From a `.character` file, for a body that only your program knows. */
  readCharacter(file: FileContent): Character {
    return Character.make(this.engine, undefined, { character: file ?? "" });
  }

  /** Finds the visemes, emotes, gaze and blinks of a glTF, GLB or VRM file. */
  rig(avatar: FileContent, options: CharacterOptions = {}): Character {
    return Character.make(this.engine, avatar ?? "", options);
  }

  /** Given a clip, its body is the one that shows all of that clip, and has no expressions. Nothing plays yet. */
  performer(body: Character | Clip, options: PerformerOptions = {}): Performer {
    if (!(body instanceof Character || body instanceof Clip))
      throw new TypeError("a performer needs a character or a clip");
    return new Performer(body, options);
  }

  /** The mouth for a whole recording, which is more accurate than live. */
  lipSync(samples: Samples, rateHz: number): Mouth[] {
    return lipSyncOf(this.engine, samples, rateHz);
  }

  liveLipSync(rateHz: number): LiveLipSync {
    return new LiveLipSync(this.engine, rateHz);
  }
}
