import type { Brush } from "../brush";
import { lanePx, type Mark } from "./marks";
import { arrowOf, barPx, insetPx, keyRadiusPx, levelY, narrowestPx } from "./shapes";

/** One lane, and how it is inked. */
export interface Row {
  brush: Brush;
  top: number;
  marks: Mark[];
  /** Below 1 for a lane that is silent. */
  opacity: number;
  colourOf(mark?: Mark): string;
}

const middlePx = (lanePx - 1) / 2;

function addKey(context: CanvasRenderingContext2D, mark: Mark, y: number, radius: number): void {
  const { left, right } = mark;
  if (mark.isAltered) {
    context.moveTo(left + radius - 0.7, y);
    context.arc(left, y, radius - 0.7, 0, 2 * Math.PI);
  } else {
    context.moveTo(left, y + radius);
    context.lineTo(left - radius, y);
    context.lineTo(left, y - radius);
    if (mark.isCrowd) context.lineTo(right, y - radius);
    context.lineTo((mark.isCrowd ? right : left) + radius, y);
    if (mark.isCrowd) context.lineTo(right, y + radius);
  }
}

/** Diamonds, or discs where they ease, each with its hold as a tail. A crowd is one long diamond. */
export function paintKeys({ brush, top, marks, opacity, colourOf }: Row, from: number, to: number): void {
  const y = top + middlePx;
  brush.ink(colourOf(), 0.35 * opacity).fillRect(from, y - 0.5, to - from, 1);
  for (const isSelected of [false, true]) {
    const own = marks.filter((mark) => mark.isSelected === isSelected);
    if (own.length === 0) continue;
    const colour = isSelected ? "--accent" : colourOf();
    const context = brush.ink(colour, 0.4 * opacity);
    for (const { isResizable, left, right } of own)
      if (isResizable) context.fillRect(left, y - 2.5, right - left, 5);
    brush.ink(colour, isSelected ? 1 : opacity).beginPath();
    for (const mark of own) {
      addKey(context, mark, y, keyRadiusPx + (isSelected ? 1 : 0));
      if (isSelected && mark.isResizable) context.rect(mark.right - 1, y - 5, 2, 10);
    }
    context.fill();
  }
}

export function paintPins({ brush, top, marks, opacity, colourOf }: Row): void {
  const y = top + middlePx;
  const starts = marks.map(({ left }) => left).sort((a, b) => a - b);
  for (const mark of marks) {
    const left = Math.round(mark.left);
    const room = mark.label ? (starts.find((start) => start > mark.left) ?? brush.width + 200) - left - 4 : 0;
    const width = Math.min(room, brush.measure(mark.label) + 14);
    const colour = mark.isSelected ? "--accent" : colourOf(mark);
    const context = brush.ink(colour, 0.18 * opacity);
    if (width > 16) {
      context.beginPath();
      context.roundRect(left, y - 8.5, width, 17, [0, 4, 4, 0]);
      context.fill();
      brush.ink("--text", opacity);
      brush.text(mark.label, left + 9, y + 0.5, width - 13);
    }
    brush
      .ink(colour, opacity)
      .fillRect(left - 1, top + 5, Math.max(2, mark.right - mark.left + 2), lanePx - 11);
    context.beginPath();
    brush.triangle(mark.right, y - 5, mark.right + 6, y, mark.right, y + 5);
    context.fill();
  }
}

/** The frame of anything that lasts. Gives its left and its width. */
export function paintFrame(
  { brush, top, opacity, colourOf }: Row,
  mark: Mark,
  fill: number,
): [number, number] {
  const left = Math.round(mark.left);
  const width = Math.max(narrowestPx, Math.round(mark.right) - left);
  const context = brush.ink(colourOf(mark), (mark.isCrowd ? 0.6 : fill) * opacity);
  context.beginPath();
  context.roundRect(left + 0.5, top + insetPx + 0.5, width - 1, barPx - 1, 2);
  context.fill();
  brush.ink(mark.isSelected ? "--accent" : colourOf(mark), mark.isSelected ? 1 : 0.55 * opacity);
  context.lineWidth = mark.isSelected ? 2 : 1;
  context.stroke();
  context.lineWidth = 1;
  return [left, width];
}

/** It stops short of the next bar's start. */
function paintLabel({ brush, top, opacity, marks }: Row, mark: Mark, text = mark.label): void {
  if (!mark.label) return;
  const left = Math.max(mark.left, -2) + 8;
  const isOver = (other: Mark): boolean =>
    other.left > Math.max(mark.left, 0) || (other.left === mark.left && other.item > mark.item);
  const right = marks.reduce(
    (least, other) => (isOver(other) ? Math.min(least, other.left) : least),
    mark.right,
  );
  brush.ink("--text", opacity);
  brush.text(text, left, top + middlePx + 0.5, right - left - 6);
}

export function paintBars(row: Row): void {
  for (const mark of row.marks) {
    paintFrame(row, mark, 0.25);
    paintLabel(row, mark);
  }
}

function paintEnvelope(
  { brush, top, opacity, colourOf }: Row,
  mark: Mark,
  left: number,
  width: number,
): void {
  const { envelope } = mark;
  const floor = top + levelY(0);
  const context = brush.ink(colourOf(mark), 0.42 * opacity);
  if (!envelope) {
    context.fillRect(left, floor, width, levelY(Math.abs(mark.magnitude) / mark.fullMagnitude) - levelY(0));
    return;
  }
  context.beginPath();
  context.moveTo(mark.left, floor);
  for (let at = 0; at < envelope.length; at += 2)
    context.lineTo(envelope[at] ?? 0, top + levelY(envelope[at + 1] ?? 0));
  context.lineTo(mark.right, floor);
  context.fill();
}

export function paintLaunches(row: Row): void {
  const { brush, top, marks, opacity, colourOf } = row;
  for (const mark of marks) {
    const [left, width] = paintFrame(row, mark, 0.1);
    if (mark.isCrowd) continue;
    paintEnvelope(row, mark, left, width);
    paintLabel(row, mark, `${mark.label}${mark.isAltered ? " •" : ""}${mark.isEndless ? " ∞" : ""}`);
  }
  // The start and end markers lie over all the bars, since they tell apart those that overlap.
  for (const mark of marks) {
    const [left, right] = [Math.round(mark.left), Math.round(mark.right)];
    const [high, low] = [top + insetPx, top + insetPx + barPx];
    const size = Math.min(7, right - left);
    const context = brush.ink(mark.isSelected ? "--accent" : colourOf(mark), opacity);
    context.beginPath();
    context.rect(left, high, 1.5, barPx);
    brush.triangle(left, high, left + size, high, left, high + size);
    if (!mark.isEndless) brush.triangle(right, low, right - size, low, right, low - size);
    context.fill();
  }
}

/** Those of what is selected: a grip on the right edge for the duration, and the blue arrow for the magnitude. */
export function paintHandles({ brush, top, marks }: Row): void {
  for (const mark of marks) {
    if (mark.isSelected && mark.isResizable && mark.right - mark.left > 12)
      brush.ink("--accent").fillRect(Math.round(mark.right) - 4, top + middlePx - 6.5, 4, 13);
    const arrow = arrowOf(mark, brush.width);
    if (!arrow) continue;
    brush.ink("--note").beginPath();
    brush.triangle(
      arrow.x,
      top + arrow.y,
      arrow.x + 10,
      top + arrow.y - 5.5,
      arrow.x + 10,
      top + arrow.y + 5.5,
    );
    brush.context.fill();
  }
}
