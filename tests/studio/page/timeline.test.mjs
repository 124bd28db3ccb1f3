import assert from "node:assert/strict";
import { untilIn } from "../../browser/until.mjs";
import {
  assertNear,
  beside,
  centreOf,
  click,
  doubleClick,
  drag,
  holding,
  inLane,
  onFlag,
  onScale,
  pixelsOf,
  pull,
  selectionIn,
  textsIn,
  timesInSight,
} from "./canvas.mjs";
import { openScore, scoreIn, siteTest } from "./harness.mjs";

const haptic = (name, members) => ({
  name,
  type: "haptic",
  kind: "magsweep",
  duration_ms: 200,
  magnitude: 0.5,
  ...members,
});
const at = (times, members) => times.map((time_ms) => ({ time_ms, ...members }));
const score = {
  effects: [haptic("buzz"), haptic("hum", { actuator: 9 }), haptic("spare")],
  timelines: [
    {
      name: "main",
      markers: [{ time_ms: 1730, name: "beat" }],
      end_ms: 2000,
      tracks: [
        { name: "buzz", type: "launch", items: at([100, 600], { effect: "buzz" }) },
        { name: "hum", type: "launch", items: at([1200], { effect: "hum" }) },
        { name: "squint", type: "curve", channel: "face.scale_y", items: at([200, 400, 1500], { value: 1 }) },
        { name: "head", type: "move", motor: "head", items: at([900], { duration_ms: 200, target: 20 }) },
        { name: "cues", type: "event", items: at([1000], { name: "ping" }) },
      ],
    },
    { name: "other", tracks: [{ name: "hum", type: "launch", items: at([0], { effect: "hum" }) }] },
  ],
};

const timelineIn = async (page) => (await scoreIn(page)).timelines[0];
const itemsOn = async (page, track) => (await timelineIn(page)).tracks[track].items ?? [];
const timesOn = async (page, track) =>
  (await itemsOn(page, track)).map((item) => item.time_ms).sort((a, b) => a - b);
const countIn = async (page) => (await selectionIn(page)).items;
const namesIn = async (page) => (await timelineIn(page)).tracks.map(({ name }) => name);
const undo = (page) => page.keyboard.press("Control+z");
const cursorIn = (page) => page.evaluate(() => window.troupe.transport.cursor.get().written_ms);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function accentIn(page, track, fromMs, toMs) {
  return pixelsOf(
    page,
    "--accent",
    await inLane(page, track - 0.5, fromMs),
    await inLane(page, track + 0.5, toMs),
  );
}

siteTest("launches are added from a track's icon and from the library", async (page) => {
  await page.getByText("This timeline is empty").waitFor();
  await openScore(page, score);
  const icon = page.getByRole("button", { name: "Add to buzz" });

  await pull(page, await centreOf(icon), await inLane(page, 0, 1300));
  const outline = await accentIn(page, 0, 1280, 1520);
  assert.ok(outline > 50 && outline < 400, `a dotted outline, not ${outline} pixels`);
  assert.deepEqual(await timesOn(page, 0), [100, 600]);
  await page.mouse.up();
  assertNear(await timesOn(page, 0), [100, 600, 1300]);
  await icon.dblclick();
  assertNear(await timesOn(page, 0), [0, 100, 600, 1300]);

  const listed = (name) =>
    centreOf(page.getByRole("region", { name: "Effects" }).getByRole("button", { name }));
  await pull(page, await listed("spare"), await inLane(page, 2, 1100));
  assert.ok((await accentIn(page, 5, 20, 220)) > 50, "the outline is at time 0 of a new lane");
  await page.mouse.up();
  assert.deepEqual(await itemsOn(page, 5), [{ time_ms: 0, effect: "spare" }]);
  await drag(page, await listed("spare"), await inLane(page, 2, 1100));
  assertNear(await timesOn(page, 5), [0, 1100]);

  await doubleClick(page, await inLane(page, 3, 300));
  assertNear(await timesOn(page, 3), [300, 900]);
  await drag(
    page,
    await centreOf(page.getByRole("button", { name: "Add to cues" })),
    await inLane(page, 4, 500),
  );
  assertNear(await timesOn(page, 4), [500, 1000]);
});

siteTest("handles change the start, duration and magnitude, of one launch or of a group", async (page) => {
  await openScore(page, score);
  const blue = async () =>
    pixelsOf(page, "--note", await inLane(page, -0.5, 290), await inLane(page, 0.5, 400));
  assert.equal(await blue(), 0);
  assert.equal(await accentIn(page, 0, 120, 280), 0);
  await click(page, await inLane(page, 0, 200));
  assert.ok((await blue()) > 20, "the blue arrow shows");
  assert.ok((await accentIn(page, 0, 120, 280)) > 50, "it is highlighted");

  await drag(page, await inLane(page, 0, 200), await inLane(page, 0, 150));
  await drag(page, await inLane(page, 0, 248), await inLane(page, 0, 328));
  const arrow = beside(await inLane(page, 0, 330), 9);
  await drag(page, arrow, beside(arrow, 0, -25));
  const [first] = await itemsOn(page, 0);
  assertNear([first.time_ms, first.duration_ms], [50, 280]);
  assert.equal(first.magnitude, 0.75);
  await press(page, "Control+z", "Control+z", "Control+z");
  assert.deepEqual(await itemsOn(page, 0), score.timelines[0].tracks[0].items, "one step for each gesture");

  for (const [track, ms] of [
    [0, 700],
    [1, 1300],
    [3, 1000],
  ])
    await click(page, await inLane(page, track, ms), "Control");
  assert.equal(await countIn(page), 4);
  await click(page, await inLane(page, 1, 1300), "Control");
  assert.deepEqual((await selectionIn(page)).tracks, [0, 3]);
  await drag(page, await inLane(page, 0, 700), await inLane(page, 0, 750), "Alt");
  await drag(page, await inLane(page, 0, 848), await inLane(page, 0, 788), "Alt");
  const second = beside(await inLane(page, 0, 790), 9);
  await drag(page, second, beside(second, 0, 20));
  const group = [...(await itemsOn(page, 0)), ...(await itemsOn(page, 3))];
  assertNear(
    group.map((item) => [item.time_ms, item.duration_ms]),
    [
      [150, 140],
      [650, 140],
      [950, 140],
    ],
  );
  assert.deepEqual(
    group.map((item) => item.magnitude),
    [0.3, 0.3, undefined],
  );

  const before = await scoreIn(page);
  await pull(page, await inLane(page, 0, 700), await inLane(page, 0, 1000));
  assert.notDeepEqual(await scoreIn(page), before);
  await press(page, "Escape");
  await page.mouse.up();
  assert.deepEqual(await scoreIn(page), before);
  assert.equal(await countIn(page), 3);

  await press(page, "Delete");
  assert.deepEqual(
    [await timesOn(page, 0), await timesOn(page, 1), await timesOn(page, 3)],
    [[], [1200], []],
  );
  await click(page, await inLane(page, 4, 1000));
  assert.equal(await countIn(page), 1);
  await click(page, await inLane(page, 1, 500));
  assert.equal(await countIn(page), 0);
});

siteTest("box select, the clipboard, ripple, stretch and snapping", async (page) => {
  await openScore(page, score);
  await drag(page, await inLane(page, 1, 150), await inLane(page, 2.3, 450));
  assert.deepEqual(await selectionIn(page), {
    items: 2,
    markers: 0,
    repeat: null,
    tracks: [2],
    start_ms: 200,
    end_ms: 400,
  });

  await press(page, "Control+c");
  await click(page, await onScale(page, 900));
  await press(page, "Control+v");
  assert.deepEqual(await timesOn(page, 2), [200, 400, 900, 1100, 1500]);
  await press(page, "Control+x");
  assert.deepEqual(await timesOn(page, 2), [200, 400, 1500]);
  await click(page, await inLane(page, 3, 1000));
  await press(page, "Control+d");
  assert.deepEqual(await timesOn(page, 3), [900, 1100]);
  await undo(page);

  await page.getByRole("button", { name: "Ripple edit" }).click();
  await click(page, await inLane(page, 0, 700));
  const later = async () => [
    await timesOn(page, 1),
    await timesOn(page, 2),
    (await timelineIn(page)).markers[0].time_ms,
  ];
  await press(page, "Control+ArrowRight");
  assert.deepEqual(await later(), [[1201], [200, 400, 1501], 1731]);
  await press(page, "Delete");
  assert.deepEqual(await later(), [[1001], [200, 400, 1301], 1531]);
  await press(page, "Control+v");
  assert.deepEqual(await later(), [[1201], [200, 400, 900, 1100, 1501], 1731]);
  await press(page, "Control+z", "Control+z", "Control+z", "b");

  await drag(page, await inLane(page, 1, 150), await inLane(page, 2.3, 450));
  await drag(page, beside(await inLane(page, 2, 400), 20), beside(await inLane(page, 2, 603), 20));
  assert.deepEqual(await timesOn(page, 2), [200, 600, 1500], "the end has snapped to a launch");
  await press(page, "s");
  await page.getByLabel("Factor").fill("0");
  await press(page, "Enter");
  await page
    .getByRole("dialog")
    .getByText(/from 0.001 to 1,000/i)
    .waitFor();
  await page.getByLabel("Factor").fill("0.25");
  await press(page, "Enter");
  assert.deepEqual(await timesOn(page, 2), [200, 300, 1500]);

  const dragKey = async (fromMs, toMs, key) => {
    await drag(page, await inLane(page, 2, fromMs), await inLane(page, 2, toMs), key);
    return (await timesOn(page, 2))[2];
  };
  assert.equal(await dragKey(1500, 1722), 1730);
  assertNear(await dragKey(1730, 1409, "Alt"), 1409, 3);
  await page.getByRole("button", { name: "What to snap to" }).click();
  await page.getByRole("menuitemcheckbox", { name: "Frames" }).click();
  assert.equal(await dragKey(1409, 1560), 1566.667);

  await page.mouse.click(...Object.values(await inLane(page, 4, 1000)), { button: "right" });
  await page.getByRole("menuitem", { name: "Delete" }).click();
  assert.deepEqual(await timesOn(page, 4), []);
  await press(page, "Control+a");
  assert.equal(await countIn(page), 7);
});

siteTest("the time bar, the cursor, markers, the end and zooming", async (page) => {
  await openScore(page, score);
  const width = async () => (await timesInSight(page)).reduce((from, to) => to - from);
  const whole = await width();
  assertNear(await timesInSight(page), [0, 2000], 120);
  await page.getByRole("button", { name: "Zoom in" }).click();
  assert.ok((await width()) < whole * 0.8);
  await press(page, "-", "-");
  assert.ok((await width()) > whole * 1.2);
  await click(page, await inLane(page, 1, 1300));
  await page.getByRole("button", { name: "Zoom to fit" }).click();
  assertNear(await timesInSight(page), [1200, 1400], 15);
  await press(page, "Shift+F");
  await click(page, await inLane(page, 0, 700), "Control");
  await press(page, "f");
  assertNear(await timesInSight(page), [600, 1400], 60);
  await click(page, await inLane(page, 0, 700), "Control");
  await press(page, "f");

  await pull(page, await inLane(page, 1, 1300), beside(await inLane(page, 1, 1400), 36));
  await untilIn(page, () => window.troupe.view.axis.fromMs > 1210);
  await press(page, "Escape");
  await page.mouse.up();
  await press(page, "Escape", "f");
  assertNear(await width(), whole, 0.001);

  const middle = await inLane(page, 2, 1000);
  await page.mouse.move(middle.x, middle.y);
  await holding(page, "Control", () => page.mouse.wheel(0, -100));
  await untilIn(
    page,
    (whole) => window.troupe.view.axis.ms(window.troupe.view.axis.widthPx) < whole * 0.9,
    whole,
  );
  assertNear((await inLane(page, 2, 1000)).x, middle.x, 1);
  const [before] = await timesInSight(page);
  const box = await page.getByLabel("Preview area").boundingBox();
  const thumb = { x: box.x + box.width / 2, y: box.y + box.height - 5 };
  await drag(page, thumb, beside(thumb, 50));
  assert.ok((await timesInSight(page))[0] > before + 50);
  await press(page, "Shift+F");

  await drag(page, await onScale(page, 50), await onScale(page, 500));
  assertNear(await cursorIn(page), 500);
  assert.ok((await accentIn(page, 1, 480, 520)) >= 30, "the cursor's line crosses the lane");
  const tip = await onScale(page, 500);
  assert.ok(
    (await pixelsOf(page, "--accent", beside(tip, -12, -4), beside(tip, 12, 4))) > 20,
    "its triangle",
  );
  await press(page, "m", "Enter");
  await page.keyboard.type("drop");
  await press(page, "Enter");
  await drag(page, beside(await onFlag(page, 500), 8), beside(await onFlag(page, 600), 8));
  await drag(page, beside(await onScale(page, 2000), -3), await onScale(page, 1730));
  const { markers, end_ms } = await timelineIn(page);
  assert.deepEqual([markers[1], end_ms], [{ time_ms: 600, name: "drop" }, 1730]);

  const clear = async (fromMs, toMs) =>
    pixelsOf(page, "--sunken", await inLane(page, 0.7, fromMs), await inLane(page, 1.3, toMs));
  assert.ok((await clear(220, 380)) > 0);
  await page.getByLabel("Start offset").fill("400");
  await press(page, "Enter");
  assert.equal(await clear(220, 380), 0, "what lies before the start offset is shaded");
  assert.ok((await clear(420, 480)) > 0);
});

siteTest("track headers mute, solo, rename, reorder, remove and set the actuator", async (page) => {
  await openScore(page, score);
  const tracks = page.getByRole("region", { name: "Tracks" });
  await tracks.getByLabel("Mute buzz").check();
  await tracks.getByLabel("Solo head").click();
  const flags = (await timelineIn(page)).tracks.map(({ mute, solo }) => (mute ? "mute" : solo ? "solo" : ""));
  assert.deepEqual(flags, ["mute", "", "", "solo", ""]);

  await page.getByRole("button", { name: /^Device/ }).click();
  await page.getByRole("menuitemcheckbox", { name: /^Composite/ }).click();
  const actuator = tracks.getByLabel("Actuator of hum");
  assert.match(await actuator.locator("option:checked").innerText(), /9.*Unavailable/);
  await actuator.selectOption("0");
  assert.equal((await scoreIn(page)).effects[1].actuator, undefined);
  assert.equal(await tracks.getByRole("combobox").count(), 2);

  const name = (text) => tracks.getByRole("button", { name: text, exact: true });
  await name("cues").dblclick();
  await page.keyboard.type("<b>signals");
  await press(page, "Enter");
  await drag(page, await centreOf(name("<b>signals")), beside(await centreOf(name("buzz")), 0, 14));
  await name("head").hover();
  await tracks.getByLabel("More for head").click();
  await page.getByRole("menuitem", { name: "Remove the track" }).click();
  await page.getByRole("button", { name: "Add track", exact: true }).click();
  await page.getByRole("menuitem", { name: "Curve" }).click();
  await page.keyboard.type("face.angle");
  await press(page, "Enter");
  await name("face.angle").waitFor();
  assert.deepEqual(await namesIn(page), ["buzz", "<b>signals", "hum", "squint", "face.angle"]);

  for (const kind of [
    "Head",
    "Lift",
    "Drive",
    "Record heading",
    "Turn",
    "Event",
    "Sound",
    "Sprite",
    "Flipbook",
  ]) {
    await page.getByRole("button", { name: "Add track", exact: true }).click();
    await page.getByRole("menuitem", { name: kind, exact: true }).click();
    await press(page, "i");
    assert.equal((await timelineIn(page)).tracks.at(-1).items?.length, 1, kind);
  }

  await page.getByRole("region", { name: "Timelines" }).getByRole("button", { name: "other" }).click();
  assert.equal(await actuator.inputValue(), "0", "the actuator is the effect's, in every timeline");
});

siteTest("the keyboard alone selects, moves, resizes and repeats", async (page) => {
  await openScore(page, score);
  await page.getByLabel("Preview area").focus();
  await press(page, "ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown");
  assert.equal((await selectionIn(page)).start_ms, 1500);
  await press(page, "ArrowLeft", "Shift+ArrowLeft", "Alt+ArrowRight");
  assert.deepEqual(await timesOn(page, 2), [233.333, 433.333, 1500]);
  await page.getByText("2 items on squint, 233.333 to 433.333 ms").waitFor();

  await press(page, "ArrowUp", "Alt+Shift+ArrowRight", "Alt+ArrowUp");
  assert.deepEqual(await itemsOn(page, 1), [
    { time_ms: 1200, effect: "hum", duration_ms: 233.333, magnitude: 0.55 },
  ]);
  await press(page, "Shift+M", "Control+ArrowUp");
  assert.deepEqual([(await namesIn(page))[0], (await timelineIn(page)).tracks[0].mute], ["hum", true]);

  await press(page, "ArrowRight", "Shift+R", "Alt+ArrowUp", "Control+ArrowLeft");
  assert.deepEqual((await timelineIn(page)).repeats, [{ start_ms: 1199, end_ms: 1432.333, count: 2 }]);
  await press(page, "]");
  assert.equal(await cursorIn(page), 1730);
  await press(page, "{", "Enter", "7", "Enter");
  assert.equal((await timelineIn(page)).repeats[0].count, 7);
});

siteTest("a sound from the library gets a lane, and two fingers zoom it", async (page) => {
  const listed = page.getByRole("region", { name: "Media" }).getByRole("button").first();
  await drag(page, await centreOf(listed), await inLane(page, 2, 900));
  await page.getByRole("region", { name: "Tracks" }).getByRole("listitem").waitFor();
  const [{ type, time_ms = 0, duration_ms }] = (await timelineIn(page)).tracks;
  assert.deepEqual([type, time_ms], ["media", 0]);
  await press(page, "Shift+F");
  const [from, to] = [await inLane(page, -0.3, 0), await inLane(page, 0.3, duration_ms)];
  for (let tries = 0; (await pixelsOf(page, "--kind-sound", from, to)) < 500; tries++)
    assert.ok(tries < 600, "no waveform");

  const [, endMs] = await timesInSight(page);
  const middle = await inLane(page, 3, duration_ms / 2);
  const input = await page.context().newCDPSession(page);
  const touch = (type, ...offsets) =>
    input.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: offsets.map((px, id) => ({ ...beside(middle, px), id })),
    });
  await touch("touchStart", -50, 50);
  await touch("touchMove", -100, 100);
  await touch("touchEnd");
  assert.ok((await timesInSight(page))[1] < endMs * 0.85);

  await drag(page, await inLane(page, 0, duration_ms / 2), await inLane(page, 0, duration_ms * 0.6));
  assertNear((await timelineIn(page)).tracks[0].time_ms, duration_ms * 0.1);
});

siteTest("keys too close to tell apart can still be picked, and long lists scroll", async (page) => {
  const items = at(
    Array.from({ length: 2000 }, (_, index) => 5 * index),
    { value: 1 },
  );
  const tracks = Array.from({ length: 80 }, (_, index) => ({
    name: `t${index}`,
    type: "curve",
    channel: `c${index}`,
    items: index === 79 ? items : [],
  }));
  await openScore(page, { timelines: [{ name: "main", tracks }] });
  await page.mouse.move(...Object.values(await inLane(page, 1, 5000)));
  await page.mouse.wheel(0, 5000);
  const header = page.getByRole("listitem", { name: "t79" });
  await header.waitFor();
  const lane = await inLane(page, 79, 4000);
  assertNear((await centreOf(header)).y, lane.y, 1);
  await click(page, lane);
  const { items: count, start_ms } = await selectionIn(page);
  assert.equal(count, 1);
  assertNear(start_ms, 4000, 12);
});

siteTest("markers show where launches that overlap start and end", async (page) => {
  const tracks = [{ name: "buzz", type: "launch", items: at([100, 200], { effect: "buzz" }) }];
  await openScore(page, { effects: [haptic("buzz")], timelines: [{ name: "main", end_ms: 2000, tracks }] });
  const isMarked = async (ms, right, down) => {
    const corner = beside(await inLane(page, 0, ms), right, down);
    return (await pixelsOf(page, "--kind-touch", corner, beside(corner, 5, 5))) > 3;
  };
  for (const ms of [100, 200, 250, 300, 400]) {
    assert.equal(await isMarked(ms, 2, -13), ms <= 200, `a start at ${ms}`);
    assert.equal(await isMarked(ms, -5, 7), ms >= 300, `an end at ${ms}`);
  }
});

siteTest("the time bar counts milliseconds, at a scale that follows the zoom", async (page) => {
  await openScore(page, { timelines: [{ name: "main", end_ms: 900_000 }] });
  const stepAfter = async (name, clickCount) => {
    for (let i = 0; i < clickCount; i++) await page.getByRole("button", { name }).click();
    const texts = await textsIn(page);
    assert.ok("0 ms" in texts);
    const labels = Object.entries(texts).map(([text, x]) => [Number(text.replace(/\D/g, "")), x]);
    for (const [ms, x] of labels) assertNear(x, (await onScale(page, ms)).x + 5, 1);
    return Math.min(...labels.map(([ms]) => ms).filter(Boolean));
  };
  const whole = await stepAfter("Zoom to fit", 1);
  assert.ok((await stepAfter("Zoom in", 3)) < whole);
  assert.ok((await stepAfter("Zoom out", 6)) > whole);
  const [from, to] = await timesInSight(page);
  assert.ok(from <= 0 && to >= 900_000);
});
