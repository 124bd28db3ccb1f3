import assert from "node:assert/strict";
import { siteTest } from "./harness.mjs";
import { enter } from "./typing.mjs";

const background = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

siteTest("the palette runs a command, and the theme outlives a reload", async (page) => {
  const dark = await background(page);
  await page.keyboard.press("Control+k");
  await enter(page, "light theme");
  const light = await background(page);
  assert.notEqual(light, dark);
  await page.reload();
  await page.getByRole("main").waitFor();
  assert.equal(await background(page), light);
});

siteTest("the help sheet lists the shortcuts, and no two commands share one", async (page) => {
  await page.keyboard.press("?");
  assert.match(await page.getByRole("dialog", { name: "Shortcuts" }).innerText(), /Undo\s+Ctrl\s*Z/);
  await page.keyboard.press("Escape");
  assert.equal(await page.getByRole("dialog").count(), 0);
  const keys = await page.evaluate(() =>
    window.troupe.commands.all.get().flatMap((command) => command.keys ?? []),
  );
  assert.deepEqual(
    keys.filter((key, index) => keys.indexOf(key) !== index),
    [],
  );
});
