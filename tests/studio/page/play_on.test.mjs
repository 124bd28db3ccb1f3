import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { until, untilIn } from "../../browser/until.mjs";
import { root, siteTest } from "./harness.mjs";
import { setOffset, untilStopped } from "./listening.mjs";
import { receiveVmc } from "./receiving.mjs";
import { serverTest } from "./server.mjs";
import { fillIn } from "./typing.mjs";

/** The mouth opens steadily from a tenth, so that what arrives tells the place, and shut means at rest. */
function opening(lengthMs) {
  const items = [
    { time_ms: 0, value: 0.1 },
    { time_ms: lengthMs, value: 1 },
  ];
  const tracks = [{ name: "mouth", type: "curve", channel: "viseme.aa", items }];
  return { "a.troupe": { timelines: [{ name: "opening", tracks }] } };
}
const placeOf = (frame, lengthMs) => ((frame.blends.A - 0.1) / 0.9) * lengthMs;

const menu = (page) => page.getByRole("dialog", { name: "Play on" });
const openMenu = (page) => page.getByRole("button", { name: "Play on" }).click();
const add = (page, name) => fillIn(menu(page).getByLabel("Another device's name"), name);
const alertOf = (page, text) => page.getByRole("alert").filter({ hasText: text }).waitFor();
const untilMoving = ({ frames }) => until(() => frames.at(-1)?.blends.A > 0);
const untilAtRest = ({ frames }) => until(() => frames.at(-1)?.blends.A === 0);

async function tick(page, name) {
  await openMenu(page);
  await add(page, name);
  await menu(page)
    .getByRole("checkbox", { name: name.split("@")[0], checked: true })
    .waitFor();
  await page.keyboard.press("Escape");
  await page.evaluate(() => document.activeElement.blur());
}

siteTest("the static site says what playing on devices needs", async (page) => {
  await openMenu(page);
  await menu(page).getByText("needs troupe studio").waitFor();
});

serverTest("the menu lists, adds, refuses and remembers devices", opening(1000), async (page) => {
  await openMenu(page);
  await menu(page).getByText("a VTuber program on this machine").waitFor();
  await add(page, "vcm:9000");
  await menu(page).getByText('There is no kind of device named "vcm"').waitFor();
  await add(page, " VMC:9000@25 ");
  const latency = menu(page).getByLabel("Latency of vmc:9000");
  assert.equal(await latency.inputValue(), "25");
  await fillIn(latency, "99999");
  await menu(page).getByText("is not a number within").waitFor();
  await fillIn(latency, "-40");
  await untilIn(page, () => window.troupe.transport.playOn.outlets.ticked()[0].latencyMs === -40);

  await page.reload();
  await openMenu(page);
  assert.equal(await latency.inputValue(), "-40");
  assert.ok(await menu(page).getByRole("checkbox", { name: "vmc:9000" }).isChecked());
  assert.ok(!(await menu(page).getByRole("checkbox", { name: "vmc", exact: true }).isChecked()));
  await menu(page).getByRole("button", { name: "Remove vmc:9000" }).click();
  await latency.waitFor({ state: "detached" });
});

serverTest(
  "unsaved edits play from the start offset, loop, and keep step with the page",
  opening(1000),
  async (page) => {
    const [plain, early] = [await receiveVmc(), await receiveVmc()];
    await tick(page, plain.name);
    await tick(page, `${early.name}@300`);
    await page.keyboard.press("Control+a");
    await page.evaluate(() => {
      const { editor, transport } = window.troupe;
      editor.apply("Stretch", { type: "stretch", pivot_ms: 0, factor: 3 });
      transport.loops.set(true);
      window.trail = [];
      transport.cursor.subscribe(() => window.trail.push([Date.now(), transport.cursor.get().written_ms]));
    });
    await setOffset(page, 2000);
    await page.keyboard.press("Space");
    await until(() => plain.frames.at(-1)?.timeS > 2.5);
    await page.keyboard.press("Space");
    await Promise.all([untilAtRest(plain), untilAtRest(early)]);

    const moving = ({ frames }) => frames.filter(({ blends }) => blends.A > 0);
    const apart = (ms) => Math.abs(ms - 1000 * Math.round(ms / 1000));
    for (const frame of moving(plain)) {
      assert.ok(placeOf(frame, 3000) > 1999, "it never goes back before the offset");
      assert.ok(apart(placeOf(frame, 3000) - 1000 * frame.timeS) < 1, `at ${frame.timeS} s`);
    }
    // A busy machine makes some late and none early, so the earliest tells when each began.
    const startOf = (device) => Math.min(...moving(device).map((each) => each.arrivalMs - 1000 * each.timeS));
    assert.ok(Math.abs(startOf(plain) - startOf(early) - 300) < 50);
    const errors = (await page.evaluate(() => window.trail))
      .filter(([, ms]) => ms > 2000)
      .map(([nowMs, ms]) => apart(nowMs - startOf(plain) - ms));
    assert.ok(Math.min(...errors) < 150, `the page is ${errors} ms from the devices`);
  },
);

serverTest(
  "devices stop when the page is closed, hangs or is outbid, and with the server",
  opening(600_000),
  async (page, desk) => {
    const device = await receiveVmc();
    await tick(page, device.name);
    const play = async (tab) => {
      await tab.evaluate(() => window.troupe.transport.playFromStart());
      await untilIn(tab, () => window.troupe.transport.playOn.state.get() === "playing");
      await untilMoving(device);
    };
    await play(page);
    const other = await desk.openTab();
    await play(other);
    await alertOf(page, "Another tab has taken them");
    await other.close();
    await untilAtRest(device);

    await play(page);
    const debug = await desk.context.newCDPSession(page);
    await debug.send("Debugger.enable");
    await debug.send("Debugger.pause");
    await untilAtRest(device);
    await debug.send("Debugger.disable");
    await alertOf(page, "The page stopped answering");

    await play(page);
    desk.server.kill("SIGINT");
    assert.deepEqual(await once(desk.server, "exit"), [0, null]);
    await untilAtRest(device);
    await alertOf(page, "run `troupe studio` again");
  },
  { expected: /ERR_CONNECTION_REFUSED/ },
);

for (const signal of ["SIGHUP", "SIGTSTP"]) {
  serverTest(
    `${signal} puts the devices at rest before it takes effect`,
    opening(600_000),
    async (page, { server }) => {
      const device = await receiveVmc();
      await tick(page, device.name);
      await page.keyboard.press("Space");
      await untilMoving(device);
      const exit = once(server, "exit");
      server.kill(signal);
      await untilAtRest(device);
      if (signal === "SIGHUP") return assert.deepEqual(await exit, [null, signal]);
      const resuming = setInterval(() => server.kill("SIGCONT"), 50);
      await alertOf(page, "The studio was interrupted").finally(() => clearInterval(resuming));
    },
    { expected: /ERR_CONNECTION_REFUSED/ },
  );
}

const tracks = [
  {
    name: "jaw",
    type: "curve",
    channel: "shape.jawOpen",
    items: [
      { time_ms: 0, value: 0 },
      { time_ms: 1000, value: 1 },
    ],
  },
  { name: "events", type: "event", items: [{ time_ms: 500, name: "answer", waits: true }] },
];
serverTest(
  "the chosen avatar plays and waits with the page, which plays on alone if a device fails",
  {
    "a.troupe": { timelines: [{ name: "asking", tracks }] },
    "avatars/me.glb": readFileSync(join(root, "assets/head.glb")),
  },
  async (page) => {
    const { name, frames } = await receiveVmc();
    const jaws = () => frames.map(({ blends }) => blends.jawOpen);
    await tick(page, name);
    await page.evaluate(() => window.troupe.cast.load("avatars/me.glb"));
    await page.keyboard.press("Space");
    const release = page.getByRole("button", { name: "Release answer" });
    await release.waitFor();
    await until(() => jaws().at(-1) === 0 && jaws().some((jaw) => jaw > 0));
    frames.length = 0;
    await release.click();
    await until(() => jaws().includes(1));
    assert.ok(
      jaws().every((jaw) => jaw === 0 || jaw >= 0.5),
      "it goes on from the event",
    );
    await untilStopped(page);

    await tick(page, "vmc:70000");
    await page.keyboard.press("Space");
    await alertOf(page, '"70000" is no port. Give a number from 1 to 65535.');
    await release.waitFor();
  },
);
