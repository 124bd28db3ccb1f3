import type { Core } from "../core/core";
import type { Store } from "../ui/store";
import { type Picture, pixelsOf, resize, type Size } from "./picture";

/** The core draws the puppet on one thread, so while that moves it has no more pixels than this. */
const mostMovingPixels = 200_000;

function flatPicture(pixels: (size: Size) => ImageData): Picture {
  const canvas = document.createElement("canvas");
  return {
    canvas,
    draw(size) {
      const image = pixels(size);
      resize(canvas, image);
      canvas.getContext("2d")?.putImageData(image, 0, 0);
    },
    dispose() {},
  };
}

export function screenPixels(core: Core, eyeColour: Store<string>): ImageData {
  return pixelsOf(core, "stage.screen", { eye_colour: eyeColour.get() });
}

/** The robot's bare screen, at its own size. */
export function screenPicture(core: Core, eyeColour: Store<string>): Picture {
  const picture = flatPicture(() => screenPixels(core, eyeColour));
  picture.canvas.classList.add("pixels");
  return picture;
}

export function puppetPicture(core: Core, isMoving: () => boolean): Picture {
  return flatPicture(({ width, height }) => {
    const scale = isMoving() ? Math.min(1, Math.sqrt(mostMovingPixels / (width * height))) : 1;
    return pixelsOf(core, "stage.puppet", {
      width: Math.round(width * scale),
      height: Math.round(height * scale),
    });
  });
}
