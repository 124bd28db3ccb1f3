import { CanvasTexture, SRGBColorSpace, type Texture } from "three";

/** `reach` is the radius of the fade, as a share of the texture's width. */
export function glow(middle: string, rim: string, reach: number): Texture {
  const side = 256;
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = canvas.getContext("2d");
  if (context) {
    const fade = context.createRadialGradient(side / 2, side / 2, 0, side / 2, side / 2, side * reach);
    fade.addColorStop(0, middle);
    fade.addColorStop(1, rim);
    context.fillStyle = fade;
    context.fillRect(0, 0, side, side);
  }
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}
