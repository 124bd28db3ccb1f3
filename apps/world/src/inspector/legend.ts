import { matches } from "studio/ui/Search";
import { Store } from "studio/ui/store";
import type { Mark, Overview } from "./operator";

export type Colouring = "type" | "mover";

/** The entities of one type, or of one worker. */
export interface Group {
  /** "" for those with none. */
  name: string;
  colour: string;
  isShown: boolean;
  /** Those that pass the search. */
  marks: Mark[];
}

const colourOfNone = "#8a93a3";
const goldenAngle = 137.5;

const colourAt = (hue: number): string => `oklch(0.7 0.14 ${hue % 360})`;

/** It follows from the id, so that every node's inspector shows the same. */
export const colourOfNode = (id: string): string =>
  id ? colourAt(120 + Number(id) * goldenAngle) : colourOfNone;

/** Which entities the map shows, and in what colours. */
export class Legend {
  readonly colouring = new Store<Colouring>("type");
  readonly search = new Store("");
  readonly groups = new Store<Group[]>([]);
  private readonly hidden = { type: new Set<string>(), mover: new Set<string>() };
  private readonly colours = { type: new Map<string, string>(), mover: new Map<string, string>() };

  constructor(private readonly overview: Store<Overview | null>) {
    for (const store of [overview, this.colouring, this.search]) store.subscribe(() => this.regroup());
  }

  /** A name keeps its colour, and each new one is far in hue from the last few. */
  colourOf(colouring: Colouring, name: string): string {
    if (name === "") return colourOfNone;
    const colours = this.colours[colouring];
    const colour = colours.get(name) ?? colourAt(180 + colours.size * goldenAngle);
    colours.set(name, colour);
    return colour;
  }

  show(names: string[], isShown: boolean): void {
    const hidden = this.hidden[this.colouring.get()];
    for (const name of names) {
      if (isShown) hidden.delete(name);
      else hidden.add(name);
    }
    this.regroup();
  }

  shownMarks(): Mark[] {
    return this.groups.get().flatMap((group) => (group.isShown ? group.marks : []));
  }

  private regroup(): void {
    const [colouring, search] = [this.colouring.get(), this.search.get()];
    const marksOf = new Map<string, Mark[]>();
    for (const mark of this.overview.get()?.entities ?? []) {
      if (search && !matches(`#${mark.id} ${mark.type} ${mark.mover}`, search)) continue;
      const marks = marksOf.get(mark[colouring]) ?? [];
      marksOf.set(mark[colouring], marks);
      marks.push(mark);
    }
    const groups = [...marksOf]
      .sort(([a], [b]) => inOrder(a, b))
      .map(([name, marks]) => ({
        name,
        colour: this.colourOf(colouring, name),
        isShown: !this.hidden[colouring].has(name),
        marks,
      }));
    this.groups.set(groups);
  }
}

/** Puts "worker-2" before "worker-10". */
export const inOrder = new Intl.Collator(undefined, { numeric: true }).compare;
