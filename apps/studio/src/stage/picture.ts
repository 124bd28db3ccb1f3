import type { Core } from "../core/core";

export interface Size {
  width: number;
  height: number;
}

/** One way to show the core's present frame. */
export interface Picture {
  readonly canvas: HTMLCanvasElement;
  /** `size` is in pixels. The canvas may take another, and is then scaled to fit. */
  draw(size: Size): void;
  dispose(): void;
}

/** The pixels of a command that sends a picture. */
export function pixelsOf(core: Core, command: string, args: object): ImageData {
  const { value, bytes } = core.request<Size>(command, args);
  return new ImageData(new Uint8ClampedArray(bytes.buffer), value.width, value.height);
}

export function resize(canvas: HTMLCanvasElement, { width, height }: Size): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

/** Draws all of `source` in the middle of `target`, on black. */
export function copyInto(target: HTMLCanvasElement, source: HTMLCanvasElement): void {
  const context = target.getContext("2d");
  if (!context) return;
  const scale = Math.min(target.width / source.width, target.height / source.height);
  const [width, height] = [source.width * scale, source.height * scale];
  context.fillRect(0, 0, target.width, target.height);
  context.imageSmoothingEnabled = !source.classList.contains("pixels");
  context.drawImage(source, (target.width - width) / 2, (target.height - height) / 2, width, height);
}
