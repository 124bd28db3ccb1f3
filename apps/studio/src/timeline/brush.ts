import { themeColour } from "../app/layout";
import type { TimeAxis } from "./axis";

const mostMeasured = 4000;

/** A canvas's context, with the theme's colours. Lengths are CSS pixels. */
export class Brush {
  width = 0;
  height = 0;
  private readonly colours = new Map<string, string>();
  private readonly widths = new Map<string, number>();

  constructor(readonly context: CanvasRenderingContext2D) {}

  resize(width: number, height: number): void {
    const { context } = this;
    this.width = width;
    this.height = height;
    context.canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
    context.canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
    context.scale(devicePixelRatio, devicePixelRatio);
    this.restyle();
  }

  /** After the theme or the fonts have changed. */
  restyle(): void {
    this.colours.clear();
    this.widths.clear();
    this.context.font = `500 10.5px ${this.colour("--font")}`;
    this.context.textBaseline = "middle";
    this.context.lineJoin = "round";
  }

  colour(name: string): string {
    const colour = this.colours.get(name) ?? themeColour(name);
    this.colours.set(name, colour);
    return colour;
  }

  /** For all that is filled or stroked next. */
  ink(name: string, opacity = 1): CanvasRenderingContext2D {
    const { context } = this;
    context.fillStyle = context.strokeStyle = this.colour(name);
    context.globalAlpha = opacity;
    return context;
  }

  /** One pixel wide, and sharp. */
  upright(x: number, top: number, bottom: number): void {
    this.context.fillRect(Math.round(x), top, 1, bottom - top);
  }

  /** Adds to the path. */
  triangle(x1: number, y1: number, x2: number, y2: number, x3: number, y3: number): void {
    this.context.moveTo(x1, y1);
    this.context.lineTo(x2, y2);
    this.context.lineTo(x3, y3);
  }

  measure(text: string): number {
    if (this.widths.size > mostMeasured) this.widths.clear();
    const width = this.widths.get(text) ?? this.context.measureText(text).width;
    this.widths.set(text, width);
    return width;
  }

  /** Cut short to fit `room`. Gives the width that it took. */
  text(text: string, x: number, y: number, room = Number.POSITIVE_INFINITY): number {
    const width = this.measure(text);
    const letters = width <= room ? text.length : Math.floor((text.length * (room - 10)) / width);
    if (letters < Math.min(2, text.length)) return 0;
    this.context.fillText(width <= room ? text : `${text.slice(0, letters)}…`, Math.round(x), y);
    return Math.min(width, room);
  }

  /** Draws below `top` alone. */
  below(top: number, draw: () => void): void {
    this.context.save();
    this.context.beginPath();
    this.context.rect(0, top, this.width, this.height);
    this.context.clip();
    draw();
    this.context.restore();
  }

  /** A time's x, held near the canvas so that what is far out of sight can still be drawn. */
  xOf(axis: TimeAxis, ms: number): number {
    return Math.max(-100, Math.min(this.width + 100, axis.x(ms)));
  }
}
