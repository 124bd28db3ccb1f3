import type { Studio } from "../../app/studio";
import { Store } from "../../ui/store";
import type { Scope } from "../edits";

interface CoreLine {
  source: number;
  column: number;
  source_name: string;
  name: string;
  varies: boolean;
}

export interface Line extends CoreLine {
  /** It stays the same as tracks come and go. */
  id: string;
  /** One of the theme's variables. */
  colour: string;
  isShown: boolean;
}

export interface Listing {
  /** Null for the shown timeline. */
  effect: string | null;
  lines: Line[];
}

const colours = ["curve", "touch", "motor", "emote", "event", "timeline", "sound", "picture"].map(
  (kind) => `--kind-${kind}`,
);

/** What is worth showing unasked. */
function liveliest(lines: Line[]): Line[] {
  const varying = lines.filter(({ varies }) => varies);
  return (lines.length > 4 && varying.length > 0 ? varying : lines).slice(0, colours.length);
}

/** The lines that the curve editor could show, and which of them it does. */
export class Channels {
  readonly listing = new Store<Listing>({ effect: null, lines: [] });
  /** The id of the line that takes new keys. */
  readonly active = new Store("");
  /** For each effect, and under null for the timeline: whether each line that has been listed is shown. */
  private readonly choices = new Map<string | null, Map<string, boolean>>();

  /** `chosen` is called when other lines are shown. */
  constructor(
    private readonly studio: Studio,
    private readonly chosen: (isOtherSubject: boolean) => void,
  ) {
    const { editor, layout } = studio;
    editor.outline.subscribe(() => this.refresh());
    for (const store of [editor.focus, editor.selection])
      store.subscribe(() => this.subject() !== this.listing.get().effect && this.refresh());
    layout.bottom.subscribe(() => {
      this.refresh();
      this.showCurrentTracks();
    });
  }

  get shown(): Line[] {
    return this.listing.get().lines.filter(({ isShown }) => isShown);
  }

  get scope(): Scope {
    return {
      effect: this.listing.get().effect,
      lines: this.shown.map(({ source, column }) => ({ source, column })),
    };
  }

  /** Among those shown. It is −1 if none is. */
  get activeIndex(): number {
    const { shown } = this;
    return Math.max(
      shown.findIndex(({ id }) => id === this.active.get()),
      Math.min(0, shown.length - 1),
    );
  }

  show(lines: Line[], isShown: boolean): void {
    for (const { id } of lines) this.choice.set(id, isShown);
    this.publish(this.listing.get());
    this.chosen(false);
  }

  showOnly(lines: Line[]): void {
    for (const id of this.choice.keys()) this.choice.set(id, false);
    this.show(lines, true);
  }

  /** For another score or timeline. */
  forget(): void {
    this.choices.clear();
    this.refresh();
  }

  private get choice(): Map<string, boolean> {
    return this.choiceFor(this.listing.get().effect);
  }

  private choiceFor(effect: string | null): Map<string, boolean> {
    const choice = this.choices.get(effect) ?? new Map<string, boolean>();
    this.choices.set(effect, choice);
    return choice;
  }

  /** The effect in the inspector, if it is made of lines. */
  private subject(): string | null {
    const { editor } = this.studio;
    const focus = editor.focus.get();
    if (!focus || !("effect" in focus) || editor.selection.get().items > 0) return null;
    const kind = editor.outline.get().effects.find(({ name }) => name === focus.effect)?.kind;
    return kind === "curve" || kind === "contour" ? focus.effect : null;
  }

  private refresh(): void {
    if (this.studio.layout.bottom.get() !== "curves") return;
    const effect = this.subject();
    const isOtherSubject = effect !== this.listing.get().effect;
    const choice = this.choiceFor(effect);
    const lines = this.studio.core.call<CoreLine[]>("graph.lines", { effect }).map((line) => ({
      ...line,
      id: JSON.stringify([line.source_name, line.name]),
      colour: "",
      isShown: false,
    }));
    const fresh = lines.filter(({ id }) => !choice.has(id));
    for (const { id } of fresh) choice.set(id, false);
    for (const { id } of liveliest(fresh)) choice.set(id, true);
    this.publish({ effect, lines });
    if (isOtherSubject || fresh.length > 0) this.chosen(isOtherSubject);
  }

  /** Lines that vary are coloured first, so that those shown together seldom match. */
  private publish({ effect, lines }: Listing): void {
    const choice = this.choiceFor(effect);
    let varying = 0;
    let steady = lines.filter(({ varies }) => varies).length;
    const dressed = lines.map((line, index) => {
      const rank = lines.length <= colours.length ? index : line.varies ? varying++ : steady++;
      return { ...line, colour: colours[rank % colours.length] ?? "", isShown: choice.get(line.id) ?? false };
    });
    this.listing.set({ effect, lines: dressed });
  }

  /** Coming from the dope sheet, the tracks that were in hand are what the user wants to see. */
  private showCurrentTracks(): void {
    const { editor, layout, view } = this.studio;
    const { effect, lines } = this.listing.get();
    if (layout.bottom.get() !== "curves" || effect !== null) return;
    const tracks = [...editor.selection.get().tracks, view.lanes.focusedTrack];
    const theirs = lines.filter(({ source }) => tracks.includes(source));
    const shown = theirs.filter(({ isShown }) => isShown);
    if (theirs.length > 0) this.showOnly(shown.length > 0 ? shown : liveliest(theirs));
  }
}
