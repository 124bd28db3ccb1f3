// Finds places on the timeline's canvas, in the page's pixels, and works there with the real mouse.

import assert from "node:assert/strict";

/** After the canvas has caught up. */
function locate(page, ms, row) {
  return page.evaluate(
    async ([ms, { track, barY, value }]) => {
      for (const _ of ["layout", "paint"]) await new Promise(requestAnimationFrame);
      const { view } = window.troupe;
      const { left, top } = document.querySelector(".timeline-canvas canvas").getBoundingClientRect();
      const y = barY ?? (track === undefined ? view.curves.values.toY(value) : view.lanes.topOf(track + 0.5));
      return { x: left + view.sheet.axis.x(ms), y: top + y };
    },
    [ms, row],
  );
}

/** The middle of a track's lane, at a time. A fraction of a track goes up or down from there. */
export const inLane = (page, track, ms) => locate(page, ms, { track });
/** On the time bar's scale, below any marker's flag. */
export const onScale = (page, ms) => locate(page, ms, { barY: 19 });
export const onFlag = (page, ms) => locate(page, ms, { barY: 9 });
/** In the time bar's row for repeats that lie inside `depth` others. */
export const onRepeats = (page, ms, depth = 0) => locate(page, ms, { barY: 33 + 18 * depth });
/** In the curve editor. */
export const onCurve = (page, ms, value) => locate(page, ms, { value });

export const beside = ({ x, y }, right, down = 0) => ({ x: x + right, y: y + down });

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Runs `action` with a key such as "Control" held, if one is given. */
export async function holding(page, key, action) {
  if (key) await page.keyboard.down(key);
  await action();
  if (key) await page.keyboard.up(key);
}

export const click = (page, { x, y }, key) => holding(page, key, () => page.mouse.click(x, y));
export const doubleClick = (page, { x, y }) => page.mouse.dblclick(x, y);

/** A drag that is not let go. */
export async function pull(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
}

export async function drag(page, from, to, key) {
  await holding(page, key, async () => {
    await pull(page, from, to);
    await page.mouse.up();
  });
}

/** How many of the canvas's pixels, in the box from one place to another, are in one of the theme's colours. */
export function pixelsOf(page, colour, from, to) {
  return page.evaluate(
    async ([colour, from, to]) => {
      await new Promise(requestAnimationFrame);
      const canvas = document.querySelector(".timeline-canvas canvas");
      const { left, top } = canvas.getBoundingClientRect();
      // Reading the canvas itself again and again would make Chromium warn.
      const copy = new OffscreenCanvas(Math.ceil(to.x - from.x), Math.ceil(to.y - from.y)).getContext("2d");
      copy.drawImage(canvas, Math.round(left - from.x), Math.round(top - from.y));
      const { data } = copy.getImageData(0, 0, copy.canvas.width, copy.canvas.height);
      const hex = getComputedStyle(document.documentElement).getPropertyValue(colour).trim();
      const digits = hex.length === 4 ? hex.replace(/\w/g, "$&$&") : hex;
      const wanted = [1, 3, 5].map((at) => Number.parseInt(digits.slice(at, at + 2), 16));
      let count = 0;
      for (let at = 0; at < data.length; at += 4)
        if (wanted.every((part, index) => Math.abs(data[at + index] - part) < 4)) count++;
      return count;
    },
    [colour, from, to],
  );
}

export const selectionIn = (page) => page.evaluate(() => window.troupe.editor.selection.get());

/** The times at the canvas's two edges. */
export function timesInSight(page) {
  return page.evaluate(async () => {
    for (const _ of ["layout", "paint"]) await new Promise(requestAnimationFrame);
    const { axis } = window.troupe.view.sheet;
    return [axis.ms(0), axis.ms(axis.widthPx)];
  });
}

/** A pointer is good to a pixel or two. */
export function assertNear(actual, expected, tolerance = 8) {
  const [found, wanted] = [[actual].flat(2), [expected].flat(2)];
  const isNear =
    found.length === wanted.length && found.every((each, i) => Math.abs(each - wanted[i]) <= tolerance);
  assert.ok(isNear, `${JSON.stringify(actual)} is not within ${tolerance} of ${JSON.stringify(expected)}`);
}

/** Each text that the canvas paints, with its x on the page. */
export function textsIn(page) {
  return page.evaluate(async () => {
    const canvas = document.querySelector(".timeline-canvas canvas");
    const context = canvas.getContext("2d");
    const texts = {};
    context.fillText = (text, x) => {
      texts[text] = canvas.getBoundingClientRect().left + x;
    };
    window.troupe.view.redraw();
    await new Promise(requestAnimationFrame);
    delete context.fillText;
    window.troupe.view.redraw();
    return texts;
  });
}
