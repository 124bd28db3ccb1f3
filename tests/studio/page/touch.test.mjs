import assert from "node:assert/strict";
import { untilIn } from "../../browser/until.mjs";
import { openScore, siteTest } from "./harness.mjs";
import { chooseDevice, listen, loudestIn, playThrough, takeHeard, untilStopped } from "./listening.mjs";

const buzzing = (duration_ms, actuator = 0, track = {}) => ({
  effects: [{ name: "buzz", type: "haptic", kind: "magsweep", duration_ms, actuator, magnitude: 0.75 }],
  timelines: [
    {
      name: "test",
      tracks: [{ name: "buzz", type: "launch", items: [{ time_ms: 0, effect: "buzz" }], ...track }],
    },
  ],
});

async function isHeard(page) {
  await playThrough(page);
  return loudestIn(await takeHeard(page)) > 0.01;
}

siteTest("a track on an unavailable actuator is silent, and a single actuator merges it", async (page) => {
  await openScore(page, buzzing(1000, 1));
  await listen(page);
  const actuators = () => page.evaluate(() => window.troupe.transport.device.get().actuators.slice(0, 3));
  assert.deepEqual(await actuators(), ["phone", "phone", "phone"]);
  assert.ok(await isHeard(page));

  await chooseDevice(page, /^Composite/);
  assert.deepEqual(await actuators(), ["phone", null, null]);
  assert.ok(!(await isHeard(page)));

  await chooseDevice(page, "gamepad");
  assert.deepEqual(await actuators(), ["low", "high", null]);
  assert.ok(await isHeard(page));
});

siteTest("touch is not heard when its track is muted, or hearing it is turned off", async (page) => {
  await openScore(page, buzzing(600, 0, { mute: true }));
  await listen(page);
  assert.ok(!(await isHeard(page)));
  await openScore(page, buzzing(600));
  await page.getByRole("button", { name: "Hear touch" }).click();
  assert.ok(!(await isHeard(page)));
});

siteTest("an effect is auditioned by itself, and the cursor stays", async (page) => {
  await openScore(page, buzzing(1000, 0, { mute: true }));
  await listen(page);
  await page.keyboard.press(".");
  await page.evaluate(() => window.troupe.transport.audition("buzz"));
  await untilIn(page, () => window.heard.some(([, , high]) => high > 0.01));
  await untilStopped(page);
  assert.equal(await page.getByRole("timer", { name: "Time of the cursor" }).innerText(), "0:00.033");
  await takeHeard(page);
  assert.ok(!(await isHeard(page)), "the timeline is back");
});

siteTest("a gamepad rumbles on the effect's motor, until it is stopped or the page is left", async (page) => {
  await page.evaluate(() => {
    const feel = async (...motion) => {
      window.felt = motion;
    };
    const vibrationActuator = {
      playEffect: (type, effect) => feel(type, effect.strongMagnitude, effect.weakMagnitude),
      reset: () => feel(),
    };
    navigator.getGamepads = () => [null, { vibrationActuator }];
  });
  await openScore(page, buzzing(600_000, 1));
  await chooseDevice(page, "gamepad");
  await page.keyboard.press("Space");
  await untilIn(page, () => window.felt?.join() === "dual-rumble,0,0.75");
  const onLeaving = await page.evaluate(() => {
    window.dispatchEvent(new Event("pagehide"));
    return window.felt;
  });
  assert.deepEqual(onLeaving, []);
  await untilIn(page, () => window.felt.length > 0);
  await page.keyboard.press("Space");
  assert.deepEqual(await page.evaluate(() => window.felt), []);
});

siteTest("a phone vibrates for a share of the time", async (page) => {
  await page.evaluate(() => {
    Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
    navigator.vibrate = (ms) => {
      window.felt = ms;
    };
  });
  await openScore(page, buzzing(600_000));
  await page.keyboard.press("Space");
  await untilIn(page, () => window.felt > 0);
  await page.getByRole("button", { name: /^Feel touch/ }).click();
  assert.equal(await page.evaluate(() => window.felt), 0);
});
