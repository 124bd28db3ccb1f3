import assert from "node:assert/strict";
import { named } from "./filing.mjs";
import { dropFiles, openScore, siteTest } from "./harness.mjs";

const sound = { name: "door", type: "media", path: "door.wav", time_ms: 750, duration_ms: 100 };

siteTest(
  "a finding is counted in the tab, Enter leads to its item on another timeline, and an edit clears it",
  async (page) => {
    const tab = page.getByRole("tab", { name: "Problems" });
    await openScore(page, { timelines: [...named("first").timelines, { name: "second", tracks: [sound] }] });
    await tab.getByText("1").waitFor();
    await tab.click();
    await page.getByRole("button", { name: /"door.wav" is missing/ }).focus();
    await page.keyboard.press("Enter");
    const state = await page.evaluate(() => {
      const { editor, transport, layout } = window.troupe;
      return [
        editor.outline.get().shown,
        editor.selection.get().items,
        transport.cursor.get().written_ms,
        layout.bottom.get(),
      ];
    });
    assert.deepEqual(state, [1, 1, 750, "timeline"]);

    await page.evaluate(() => window.troupe.editor.apply("delete", { type: "remove" }));
    await tab.click();
    await page.getByText("No problems").waitFor();
    await page.getByLabel("Check for").selectOption("ahap");
    await page.getByRole("button", { name: /Nothing haptic is launched/ }).waitFor();
  },
);

siteTest("a robot's clip is checked for the robot at once, and the next score is not", async (page) => {
  await openScore(page, named("clip", { profile: "firmware" }));
  await page.getByRole("tab", { name: "Problems" }).click();
  assert.equal(await page.getByLabel("Check for").inputValue(), "vector");
  await openScore(page, named("other"));
  assert.equal(await page.getByLabel("Check for").inputValue(), "");
});

siteTest("advice that was written for files is put in the studio's words", async (page) => {
  await dropFiles(page, ["notes.mp3", "not sound at all"]);
  await page.getByText(/studio opens sound, video/).waitFor();
  const track = { name: "t", type: "launch", items: [{ time_ms: 0, effect: "shake" }] };
  await dropFiles(page, ["bad.troupe", JSON.stringify({ troupe: 1, ...named("a", { tracks: [track] }) })]);
  await page.getByText(/with New in the library/).waitFor();
});
