import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { until, untilIn } from "../../browser/until.mjs";
import {
  answer,
  chooseFromFileMenu,
  downloadOf,
  mark,
  markersIn,
  markersOf,
  named,
  openByName,
  reload,
  save,
  showsFile,
  typeName,
  unsavedMark,
} from "./filing.mjs";
import { openStudio, root, scoreIn, siteTest } from "./harness.mjs";
import { serverTest } from "./server.mjs";

const two = { "a.troupe": named("a"), "b.troupe": named("b") };
const theirs = named("a", { markers: [{ time_ms: 0, name: "theirs" }] });
const withoutServer = { expected: /net::ERR_|status of 403/ };
const draftCount = (page) => page.evaluate(async () => (await window.troupe.files.score.drafts()).length);

serverTest("edits outlive a reload and a closed tab, and saving leaves no draft", two, async (page, desk) => {
  await mark(page, "one");
  await reload(page);
  assert.deepEqual(await markersIn(page), ["one"]);
  await mark(page, "two");
  await page.close();

  const next = await desk.openTab();
  assert.deepEqual(await markersIn(next), ["one", "two"]);
  await unsavedMark(next).waitFor();
  assert.deepEqual(markersOf(desk.json("a.troupe")), []);
  await save(next);
  assert.deepEqual(markersOf(desk.json("a.troupe")), ["one", "two"]);
  await reload(next);
  assert.equal(await unsavedMark(next).count(), 0);
  assert.equal(await draftCount(next), 0);
});

function withKeys(length) {
  const items = Array.from({ length }, (_, i) => ({ time_ms: i, value: i / 7 }));
  return {
    "large.troupe": named("large", { tracks: [{ name: "t", type: "curve", channels: ["x"], items }] }),
  };
}

serverTest(
  "the last edit of 50,000 keys outlives a tab that is closed at once",
  withKeys(50_000),
  async (page, desk) => {
    await mark(page, "one");
    await mark(page, "two");
    await page.close();
    assert.deepEqual(await markersIn(await desk.openTab()), ["one", "two"]);
  },
);

serverTest(
  "a tab objects to closing until a draft too large for local storage is kept",
  withKeys(120_000),
  async (page, desk) => {
    const objects = () =>
      page.evaluate((name) => {
        window.troupe.editor.apply("add marker", { type: "add_marker", name, time_ms: 0 });
        return !window.dispatchEvent(new Event("beforeunload", { cancelable: true }));
      }, "last");
    assert.ok(await objects());
    await untilIn(page, () => window.dispatchEvent(new Event("beforeunload", { cancelable: true })));
    await page.close();
    assert.deepEqual(await markersIn(await desk.openTab()), ["last"]);
  },
);

serverTest("half a drag is not kept, and nor is an edit that was undone", two, async (page) => {
  await mark(page, "undone");
  await page.keyboard.press("Control+z");
  await reload(page);
  assert.equal(await unsavedMark(page).count(), 0);
  await mark(page, "whole");
  await page.evaluate(() => window.troupe.editor.preview({ type: "add_marker", name: "half", time_ms: 5 }));
  await reload(page);
  assert.deepEqual(await markersIn(page), ["whole"]);
});

serverTest("opening another file keeps the edits, and Revert throws them away", two, async (page) => {
  await mark(page, "kept");
  await openByName(page, "b.troupe");
  await showsFile(page, "b.troupe");
  await page.keyboard.press("Alt+n");
  await showsFile(page, "untitled.troupe");
  await openByName(page, /a\.troupe unsaved edits/);
  await showsFile(page, "a.troupe");
  assert.deepEqual(await markersIn(page), ["kept"]);

  await chooseFromFileMenu(page, "Revert to saved");
  await answer(page, "Throw them away");
  await unsavedMark(page).waitFor({ state: "detached" });
  assert.equal(await draftCount(page), 0);
  await reload(page);
  assert.deepEqual(await markersIn(page), []);
});

serverTest(
  "work goes on without the server, and is there when it is back",
  two,
  async (page, desk) => {
    const voice = readFileSync(join(root, "examples/sounds/oh.wav"));
    await mark(page, "before");
    await desk.kill();
    await page.getByRole("button", { name: "Server stopped" }).waitFor();
    await mark(page, "after");
    await page.evaluate((bytes) => window.troupe.files.keep("take.wav", Uint8Array.from(bytes)), [...voice]);
    await page.keyboard.press("Control+s");
    const copy = await downloadOf(page, () => answer(page, "Download a copy"));
    assert.deepEqual(markersOf(copy.score), ["before", "after"]);

    await desk.start();
    const next = await desk.openTab();
    assert.deepEqual(await markersIn(next), ["before", "after"]);
    assert.deepEqual(readFileSync(join(desk.folder, "take.wav")), voice);
    await save(next);
    assert.deepEqual(markersOf(desk.json("a.troupe")), ["before", "after"]);
  },
  withoutServer,
);

serverTest(
  "the server's copy of a draft reaches another port and browser",
  two,
  async (page, desk) => {
    await openByName(page, "b.troupe");
    await showsFile(page, "b.troupe");
    await Promise.all([
      page.waitForResponse((response) => response.request().method() === "PUT"),
      mark(page, "far"),
    ]);
    await desk.kill();
    await desk.start("", "--port", "0");
    await desk.changeBrowser();
    assert.deepEqual(await markersIn(await desk.openTab()), ["far"]);
  },
  withoutServer,
);

serverTest("a file changed on disk is replaced only when the user says so", two, async (page, desk) => {
  await mark(page, "mine");
  desk.write("a.troupe", theirs);
  await page.getByRole("button", { name: "Changed elsewhere" }).click();
  await answer(page, "Cancel");
  await reload(page);
  await page.keyboard.press("Control+s");
  await answer(page, "Save as…");
  await typeName(page, "b");
  await answer(page, "Cancel");
  assert.deepEqual([desk.json("a.troupe"), desk.json("b.troupe")].map(markersOf), [["theirs"], []]);

  await page.keyboard.press("Control+s");
  await answer(page, "Keep mine");
  await unsavedMark(page).waitFor({ state: "detached" });
  assert.deepEqual(markersOf(desk.json("a.troupe")), ["mine"]);

  await mark(page, "more");
  desk.write("a.troupe", theirs);
  await page.keyboard.press("Control+s");
  await answer(page, "Take theirs");
  await unsavedMark(page).waitFor({ state: "detached" });
  assert.deepEqual(await markersIn(page), ["theirs"]);

  await mark(page, "last");
  rmSync(join(desk.folder, "a.troupe"));
  await save(page);
  assert.ok(existsSync(join(desk.folder, "a.troupe")));
});

async function twoTabsKeepTheirOwn(first, second) {
  await mark(first, "first");
  await mark(second, "second");
  await Promise.all([reload(first), reload(second)]);
  assert.deepEqual([await markersIn(first), await markersIn(second)], [["first"], ["second"]]);
  await save(first);
  await second.keyboard.press("Control+s");
  await answer(second, "Save as…");
  await typeName(second, "both");
  await showsFile(second, "both.troupe");
  await reload(first);
  assert.deepEqual([await markersIn(first), await markersIn(second)], [["first"], ["second"]]);
}

serverTest(
  "two tabs keep their own drafts, and neither replaces the other's save",
  two,
  async (page, desk) => {
    await twoTabsKeepTheirOwn(page, await desk.openTab());
    assert.deepEqual([desk.json("a.troupe"), desk.json("both.troupe")].map(markersOf), [
      ["first"],
      ["second"],
    ]);
  },
);

siteTest("the same holds on the static site", async (page) => {
  await page.keyboard.press("Control+s");
  await downloadOf(page, () => typeName(page, "shared"));
  await twoTabsKeepTheirOwn(page, await openStudio(page.context(), page.url()));
});

siteTest("a new score that was never saved outlives its tab", async (page) => {
  await mark(page, "new");
  const score = await scoreIn(page);
  const [site] = page.url().split("#");
  await page.close();
  assert.deepEqual(await scoreIn(await openStudio(page.context(), site)), score);
});

siteTest("edits that the browser cannot keep are not left behind unasked", async (page) => {
  await page.evaluate(() => {
    const refuse = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    Storage.prototype.setItem = refuse;
    IDBObjectStore.prototype.put = refuse;
  });
  await mark(page, "unkept");
  await page.keyboard.press("Alt+n");
  await answer(page, "Cancel");
  assert.deepEqual(await markersIn(page), ["unkept"]);

  await page.keyboard.press("Alt+n");
  const copy = await downloadOf(page, () => answer(page, "Download"));
  assert.deepEqual(markersOf(copy.score), ["unkept"]);
  await until(async () => (await markersIn(page)).length === 0);
});
