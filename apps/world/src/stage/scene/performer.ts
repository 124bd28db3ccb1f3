import type { Performance } from "../components";
import type { Act } from "../library";
import { type Company, Figure } from "./figure";

/** One playing of a file, in world time. */
export interface Cue {
  path: string;
  start_ms: number;
  stop_ms: number | "endless";
  volume: number;
}

/** A figure whose every frame follows from its `Performance` and the world's time. */
export class Performer extends Figure {
  act?: Act;
  rate = 1;

  constructor(
    company: Company,
    readonly performance: Performance,
  ) {
    super(company);
    const { core, library } = company;
    const { score, timeline, character, start_time_us, rate, seed, loop } = performance;
    void this.load(async () => {
      const [model, act] = await Promise.all([
        this.borrow(library.model(character)),
        this.borrow(library.act(score, timeline)),
      ]);
      const timing = { start_time_us: String(start_time_us), rate, seed: String(seed), loop };
      this.rate = core.call<number>("figure.perform", {
        figure: this.key,
        model: model.key,
        act: act.key,
        ...timing,
      });
      this.act = act;
      return model;
    });
  }

  /** Those that start in the span and, if asked, those that began before it. */
  cues(from_ms: number, to_ms: number, begun: boolean): Cue[] {
    let cues: Cue[] = [];
    this.attempt(() => {
      cues = this.company.core.call<Cue[]>("figure.sounds", { figure: this.key, from_ms, to_ms, begun });
    });
    return cues;
  }
}
