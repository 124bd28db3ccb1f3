/** Types wherever the focus is, and presses Enter. */
export async function enter(page, text) {
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

/** Replaces an input's text, and presses Enter. */
export async function fillIn(input, text) {
  await input.fill(text);
  await input.page().keyboard.press("Enter");
}
