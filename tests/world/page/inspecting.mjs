import { until } from "../../browser/until.mjs";

export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const textOf = async (locator) => (await locator.innerText()).replace(/\s+/g, " ").trim();
export const shows = (locator, pattern) => until(async () => pattern.test(await textOf(locator)), pattern);

/** The map's colour, so many metres east of its middle. */
export function colourAt(page, metres) {
  return page.locator("canvas").evaluate((canvas, metres) => {
    const bar = document.querySelector(".map-scale span");
    const left =
      canvas.width / 2 + (metres * bar.getBoundingClientRect().width) / Number.parseFloat(bar.textContent);
    return canvas
      .getContext("2d")
      .getImageData(left, canvas.height / 2 - 2, 1, 1)
      .data.join();
  }, metres);
}

export const blank = "0,0,0,0";
