import type { Area } from "./medium";

/** The present value of one of the theme's variables. */
export function themed(variable: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(variable);
}

export function writeInLane(
  context: CanvasRenderingContext2D,
  area: Area,
  text: string,
  colour: string,
): void {
  context.save();
  context.globalAlpha = 1;
  context.fillStyle = themed(colour);
  context.font = `11px ${themed("--font")}`;
  context.textAlign = "left";
  context.textBaseline = "middle";
  context.fillText(text, area.x + 8, area.y + area.height / 2);
  context.restore();
}
