import type { TimeAxis } from "../axis";
import type { Brush } from "../brush";
import type { Line } from "./channels";
import type { Dot, Drawing, Trace } from "./traces";
import type { ValueAxis } from "./valueAxis";

type ToY = (value: number) => number;

function paintValues(brush: Brush, values: ValueAxis): void {
  const { toY } = values;
  for (const value of values.ticks()) {
    const y = Math.round(toY(value));
    brush.ink(value === 0 ? "--line-strong" : "--line", value === 0 ? 1 : 0.7).fillRect(0, y, brush.width, 1);
    const label = String(value).replace("-", "−");
    brush.ink("--muted");
    brush.text(label, brush.width - brush.measure(label) - 6, y - 6);
  }
}

function paintTrace(
  context: CanvasRenderingContext2D,
  { corners, dots, isScattered }: Trace,
  toY: ToY,
): void {
  context.beginPath();
  for (let at = 0; at < corners.length; at += 2) context.lineTo(corners[at] ?? 0, toY(corners[at + 1] ?? 0));
  for (const { x, value } of isScattered ? dots : []) {
    context.moveTo(x, toY(0));
    context.lineTo(x, toY(value));
  }
  context.stroke();
}

function paintDots(context: CanvasRenderingContext2D, dots: Dot[], radius: number, toY: ToY): void {
  context.beginPath();
  for (const { x, value } of dots) {
    const y = toY(value);
    context.moveTo(x - radius, y);
    context.lineTo(x, y - radius);
    context.lineTo(x + radius, y);
    context.lineTo(x, y + radius);
  }
  context.fill();
}

export function paintCurves(
  brush: Brush,
  { traces, handles }: Drawing,
  lines: Line[],
  active: number,
  axis: TimeAxis,
  values: ValueAxis,
): void {
  const { context } = brush;
  const { toY } = values;
  paintValues(brush, values);
  for (const [index, trace] of traces.entries()) {
    brush.ink(lines[index]?.colour ?? "--text", index === active ? 1 : 0.8);
    context.lineWidth = index === active ? 2 : 1.25;
    paintTrace(context, trace, toY);
    paintDots(context, trace.dots, trace.dots.length * 12 > brush.width ? 2.5 : 4.5, toY);
  }
  context.lineWidth = 1;
  for (const handle of handles) {
    const [x, y] = [axis.x(handle.time_ms), toY(handle.value)];
    brush.ink("--text", 0.55).beginPath();
    context.moveTo(axis.x(handle.anchor_ms), toY(handle.anchor_value));
    context.lineTo(x, y);
    context.stroke();
    brush.ink("--sunken").beginPath();
    context.arc(x, y, 3.5, 0, 2 * Math.PI);
    context.fill();
    brush.ink("--text").stroke();
  }
  const selected = traces.flatMap(({ dots }) => dots.filter(({ isSelected }) => isSelected));
  paintDots(brush.ink("--sunken"), selected, 8, toY);
  paintDots(brush.ink("--accent"), selected, 6, toY);
}
