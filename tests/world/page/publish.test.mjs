import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { until, untilIn } from "../../browser/until.mjs";
import { siteTest } from "../../studio/page/harness.mjs";
import { serverTest } from "../../studio/page/server.mjs";
import { fillIn } from "../../studio/page/typing.mjs";
import { joinAsGuest, named } from "../js/guest.mjs";
import { Host } from "../js/host.mjs";
import { enterAs, example, person, untilShown, worldWith } from "./staging.mjs";

async function withWorld(body) {
  const host = new Host(
    worldWith({
      workers: { publisher: { permissions: ["create", "delete", "query", "upload"] }, viewer: {} },
    }),
  );
  try {
    await host.start();
    await body(host);
  } finally {
    await host.dispose();
  }
}

async function openDialog(page, address, token) {
  await page.getByRole("button", { name: "File" }).click();
  await page.getByRole("menuitem", { name: "Publish to a world…" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("World's address").fill(address);
  await dialog.getByLabel("Token").fill(token);
  return dialog;
}

async function press(dialog, button, answer) {
  await dialog.getByRole("button", { name: button, exact: true }).click();
  await dialog.getByRole("status").getByText(answer).waitFor();
}

const files = {
  "scores/welcome.troupe": readFileSync(example("world/scores/welcome.troupe")),
  "scores/welcome.mp3": readFileSync(example("world/scores/welcome.mp3")),
  "me.glb": readFileSync(person),
};

serverTest("what the studio publishes plays on without it, with its sound and avatar", files, (page, desk) =>
  withWorld(async (host) => {
    await page.evaluate(async () => {
      await window.troupe.files.open("scores/welcome.troupe");
      await window.troupe.cast.load("me.glb");
    });
    const dialog = await openDialog(page, host.inspectorUrl, host.token("viewer"));
    await press(dialog, "Publish", /may not|permission/i);
    await dialog.getByLabel("Token").fill(host.token("publisher"));
    await fillIn(dialog.getByLabel("Z", { exact: true }), "3");
    await press(dialog, "Publish", "It is playing in the world.");
    await page.close();
    await Promise.all([desk.kill(), host.kill()]);
    await host.start();

    const open = async (url, { viewport }) => {
      const tab = await desk.context.newPage();
      await tab.setViewportSize(viewport);
      await tab.goto(url);
      return tab;
    };
    const stage = await enterAs(open, host, "Ann");
    await untilShown(stage, "welcome");
    await untilIn(stage, () => window.channel("welcome", "shape.mouthSmile") !== undefined);
    const shown = await stage.evaluate(async () => {
      const { act, root } = window.figure("welcome");
      return { z: root.position.z, seconds: (await act.sound(act.paths[0])).duration };
    });
    assert.equal(shown.z, 3);
    assert.ok(shown.seconds > 3);
  }),
);

serverTest(
  "only the courier may reach a world, and only the one that it was given",
  {},
  (page, desk) =>
    withWorld(async (host) => {
      assert.equal(
        await page.evaluate(
          (url) =>
            fetch(`${url}health`).then(
              () => "reached",
              () => "barred",
            ),
          host.url,
        ),
        "barred",
      );
      const dialog = await openDialog(page, host.url, host.token("publisher"));
      const [courier] = await Promise.all([
        page.waitForResponse(/courier/),
        press(dialog, "Take down", "Nothing of that name"),
      ]);
      const { host: address } = new URL(host.url);
      assert.equal(
        courier.headers()["content-security-policy"],
        `default-src 'none'; connect-src http://${address} ws://${address}`,
      );
      const widened = new URL(`?world=${encodeURIComponent("http://a *")}`, courier.url());
      assert.ok(widened.href.startsWith(desk.url));
      assert.equal((await fetch(widened)).status, 422);
    }),
  { expected: /Content Security Policy/ },
);

siteTest("the static site publishes, replaces and takes down", (page) =>
  withWorld(async (host) => {
    const guest = await joinAsGuest(host, "Ann");
    await page.evaluate(() => window.troupe.files.open("sneeze.troupe"));
    const dialog = await openDialog(page, new URL(host.url).host, host.token("publisher"));
    await press(dialog, "Publish", "It is playing in the world.");
    const { id, components } = await until(() => named(guest, "sneeze"));
    const pack = Buffer.from(await guest.download(components["troupe.Performance"].score));
    for (const file of ["sounds/choo.wav", "sprites/dizzy/03.png"])
      assert.ok(pack.includes(readFileSync(example(file))), file);

    await dialog.getByLabel("Loop").uncheck();
    await press(dialog, "Publish", "in place of the one before");
    await until(
      () => !guest.view.has(id) && named(guest, "sneeze")?.components["troupe.Performance"].loop === false,
    );
    await press(dialog, "Take down", "It has been taken down.");
    await until(() => !named(guest, "sneeze"));
  }),
);
