import type { Bytes, Core } from "../core/core";
import type { Diagnostic } from "../core/diagnostic";
import type { Bus } from "./bus";
import type { Area, Medium } from "./medium";
import { type Note, playNote } from "./notes";

const stretchMs = 250;
/** More in one stretch would only overload the audio thread. */
const mostNotes = 96;
/** What an instrument does in one column. */
const mark = { rest: 0, held: 1, struck: 2 };

/** A MIDI file, which the core holds. */
export class Song implements Medium {
  readonly durationMs: number;
  readonly instruments: string[];
  readonly warnings: Diagnostic[];

  constructor(
    private readonly core: Core,
    private readonly path: string,
    bytes: Bytes,
  ) {
    const { value, report } = core.request<{ duration_ms: number; instruments: string[] }>(
      "media.read_song",
      { path },
      bytes,
    );
    this.durationMs = value.duration_ms;
    this.instruments = value.instruments;
    this.warnings = report.map((item) => ({ ...item, file: path }));
  }

  play(bus: Bus, originS: number, fromMs: number, isFirst: boolean): number {
    const span = { path: this.path, from_ms: fromMs, to_ms: fromMs + stretchMs, begun: isFirst };
    for (const note of this.core.call<Note[]>("media.notes", span).slice(0, mostNotes))
      playNote(bus, note, originS, fromMs);
    return span.to_ms;
  }

  draw(context: CanvasRenderingContext2D, area: Area, fromMs: number, toMs: number): void {
    const columns = Math.ceil(area.width);
    const span = { path: this.path, from_ms: fromMs, to_ms: toMs, columns };
    const marks = this.core.request("media.marks", span).bytes;
    const pitch = (area.height - 2) / this.instruments.length;
    const thickness = Math.max(1, Math.min(pitch - 1, 6));
    context.beginPath();
    for (let row = 0; row < this.instruments.length; row++) {
      const y = Math.round(area.y + 1 + (row + 0.5) * pitch - thickness / 2);
      for (const [start, end] of barsOf(marks.subarray(row * columns, (row + 1) * columns)))
        context.rect(area.x + start, y, end - start, thickness);
    }
    context.fill();
  }
}

/** The columns that each bar starts at and ends before. A gap sets a note off from one that runs into it. */
function* barsOf(marks: Uint8Array): Generator<[number, number]> {
  let start = -1;
  for (let column = 0; column <= marks.length; column++) {
    const here = marks[column] ?? mark.rest;
    const isNewNote = here === mark.struck && marks[column - 1] === mark.held && column - start > 2;
    if (start >= 0 && (here === mark.rest || isNewNote)) {
      yield [start, isNewNote ? column - 1 : column];
      start = -1;
    }
    if (start < 0 && here !== mark.rest) start = column;
  }
}
