import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { until, untilIn } from "../../browser/until.mjs";
import { joinAsGuest, named } from "../js/guest.mjs";
import { pageTest } from "./harness.mjs";
import {
  enterAs,
  example,
  knock,
  person,
  smallWindow,
  standAt,
  untilInside,
  untilShown,
  worldWith,
} from "./staging.mjs";

const greeting = example("greeting.troupe");
const monthAgo = Date.now() - 30 * 86_400_000;

/** From now on, `window.drawn` has what each performer looked like in each frame. `lookAt` gives that for any time. */
function watch(page) {
  return page.evaluate(() => {
    const digest = ({ look }) => {
      let hash = 0;
      const take = (bytes) => {
        for (const byte of bytes) hash = (Math.imul(hash, 31) + byte) | 0;
      };
      look.root.traverse(({ position, quaternion, scale, morphTargetInfluences, material }) => {
        take(
          new Uint8Array(
            Float64Array.of(...position, ...quaternion, ...scale, ...(morphTargetInfluences ?? [])).buffer,
          ),
        );
        take(material?.emissiveMap?.image.data ?? []);
        take(material?.map?.image.getContext?.("2d").getImageData(0, 0, 256, 256).data ?? []);
      });
      return hash;
    };
    window.lookAt = ({ name, timeMs }) => {
      window.figure(name).pose(timeMs, true);
      return digest(window.figure(name));
    };
    window.drawn = [];
    const { picture } = window.troupe;
    const draw = picture.draw.bind(picture);
    picture.draw = (figures, own, timeMs) => {
      draw(figures, own, timeMs);
      for (const figure of figures.filter(
        ({ posedAtMs, performance }) => performance && posedAtMs === timeMs,
      ))
        window.drawn.push({ name: figure.name, timeMs, look: digest(figure) });
    };
  });
}

/** The performers alone, from one place. */
function pictureAt(page, timeMs) {
  return page.evaluate((timeMs) => {
    const { picture, own } = window.troupe;
    picture.camera.position.set(0, 1.5, -2);
    picture.camera.lookAt(0, 1, 2);
    own.root.visible = false;
    for (const figure of window.figures()) {
      figure.root.visible = "performance" in figure;
      if (figure.root.visible) figure.pose(timeMs, true);
    }
    picture.render();
    return picture.canvas.toDataURL();
  }, timeMs);
}

// A robot that drives begins a new take with each pass.
const passMs = 2000;
const driving = {
  troupe: 1,
  timelines: [
    {
      name: "drive",
      end_ms: passMs,
      tracks: [{ name: "treads", type: "drive", items: [{ time_ms: 0, duration_ms: 1500, speed: 30 }] }],
    },
  ],
};
const cast = [
  { name: "Driver", score: "drive.troupe", position: [-1.2, 0, 1.2], facing_deg: 150 },
  {
    name: "Dancer",
    score: example("world/scores/dance.troupe"),
    timeline: "steps",
    character: person,
    rate: 8,
    position: [0.6, 0, 1.4],
    facing_deg: 180,
  },
  { name: "Puppet", score: greeting, character: "puppet", position: [1.5, 0, 1], facing_deg: 180 },
  {
    name: "Finished",
    score: greeting,
    character: person,
    loop: false,
    start_ms: monthAgo,
    position: [-0.6, 0, 1.4],
    facing_deg: 180,
  },
];

pageTest(
  "a late joiner's frames equal the first viewer's, across a loop's edge and after the end",
  { ...worldWith({ performers: cast }), "drive.troupe": driving },
  async (host, open) => {
    const names = cast.map(({ name }) => name);
    const first = await enterAs(open, host, "First");
    await untilShown(first, ...names);
    await watch(first);
    const late = await enterAs(open, host, "Late");
    await watch(late);
    await untilShown(late, ...names);

    // The dancer's passes are as long as the driver's, at its rate.
    const edgeMs = passMs * Math.ceil(((await late.evaluate(() => window.troupe.nowMs())) + 500) / passMs);
    for (const page of [first, late]) {
      await untilIn(
        page,
        ([names, afterMs]) =>
          names.every((name) => window.drawn.some((each) => each.name === name && each.timeMs > afterMs)),
        [names, edgeMs + 1000],
      );
      await untilIn(page, () => Math.abs(window.troupe.nowMs() - Date.now()) < 15);
    }
    for (const [one, other] of [
      [first, late],
      [late, first],
    ]) {
      const drawn = await one.evaluate(
        (edgeMs) => window.drawn.filter(({ timeMs }) => timeMs < edgeMs + 3000).slice(-120),
        edgeMs,
      );
      for (const name of names)
        assert.ok(
          new Set(drawn.filter((each) => each.name === name).map(({ look }) => look)).size > 1,
          `${name} moves`,
        );
      assert.deepEqual(
        await other.evaluate((drawn) => drawn.map((each) => ({ ...each, look: window.lookAt(each) })), drawn),
        drawn,
      );
    }
    const pictures = new Set();
    for (const timeMs of [edgeMs - 400, edgeMs - 0.001, edgeMs + 300]) {
      const picture = await pictureAt(first, timeMs);
      assert.ok(picture === (await pictureAt(late, timeMs)), `the pictures differ at ${timeMs - edgeMs} ms`);
      pictures.add(picture);
    }
    assert.equal(pictures.size, 3);
  },
);

pageTest(
  "a guest walks and emotes, sees others, and stays where it was through a restart",
  worldWith({ performers: [{ name: "Pip", score: greeting, character: person, position: [2, 0, 4] }] }),
  async (host, open) => {
    const name = "<img src=x> & Bob";
    const bob = await joinAsGuest(host, name);
    await bob.update(bob.own, "improbable.Position", { coords: { x: -1, y: 0, z: 5 } });
    await bob.update(bob.own, "troupe.Emote", { name: "sad" });
    const page = await enterAs(open, host, "Ann");
    await page.locator(".tags").getByText(name).waitFor();
    await untilIn(page, (name) => window.channel(name, "shape.sad") > 0.9, name);

    const ann = (component) => named(bob, "Ann")?.components[component];
    await page.keyboard.down("w");
    await until(() => ann("improbable.Position")?.coords.z > 1);
    await page.keyboard.up("w");
    await page.mouse.click(90, 280);
    await until(() => ann("improbable.Position").coords.x > 0.5 && ann("troupe.Facing").yaw_deg > 20);
    await page.getByRole("button", { name: "happy" }).click();
    await until(() => ann("troupe.Emote").name === "happy");
    await standAt(page, 2, 2);
    await until(() => ann("troupe.Gaze").target?.z === 4);

    bob.close();
    await host.kill();
    await page.getByText("Reconnecting…").waitFor();
    const lostAtMs = await page.evaluate(() => window.troupe.nowMs());
    await untilIn(page, (lostAtMs) => window.figure("Pip").posedAtMs > lostAtMs, lostAtMs);
    await host.start();
    await page.getByText("Reconnecting…").waitFor({ state: "detached" });
    const cy = await joinAsGuest(host, "Cy");
    await until(() => named(cy, "Ann")?.components["troupe.Emote"].name === "happy");
    assert.deepEqual(named(cy, "Ann").components["improbable.Position"].coords, { x: 2, y: 0, z: 2 });
    await page.getByText("2 guests · 1 performer").waitFor();
  },
  { expected: /ERR_CONNECTION|WebSocket/ },
);

pageTest(
  "bad components and assets stop only their own figures",
  worldWith({
    performers: [{ name: "Good", score: greeting, character: person, position: [0, 0, 3] }],
    workers: { maker: { permissions: ["create", "upload"] } },
    guests: { component_bytes: 16_000 },
  }),
  async (host, open) => {
    const [guest, maker] = [await joinAsGuest(host, "Odd"), await host.join("maker")];
    const good = (await until(() => named(guest, "Good"))).components["troupe.Performance"];
    const junk = await maker.upload(new TextEncoder().encode("<script>"));
    const faults = [
      [{ score: "../stage.json" }, /64 hex digits/],
      [{ score: "0".repeat(64) }, /asset/],
      [{ score: junk }, /no packed score/],
      [{ character: good.score }, /no packed character/],
      [{ timeline: "other" }, /other/],
      [{ rate: Number.NaN }, /rate/],
      [{ rate: 1e9 }, /rate/],
      [{ start_time_us: -(2n ** 63n) }, /start/],
    ];
    for (const [index, [change]] of faults.entries()) {
      await maker.create({
        "improbable.EntityAcl": { read_acl: { attribute_set: [{ attribute: [] }] } },
        "improbable.Position": { coords: { x: 1, y: 0, z: 3 } },
        "troupe.Name": { text: `${index}${"!".repeat(10_000)}` },
        "troupe.Performance": { ...good, ...change },
      });
    }
    const page = await enterAs(open, host, "Ann");
    await untilIn(
      page,
      (count) => window.figures().filter(({ fault }) => fault).length === count,
      faults.length,
    );
    for (const [name, fault] of await page.evaluate(() =>
      window.figures().map(({ name, fault }) => [name, fault]),
    ))
      assert.match(fault, faults[name[0]]?.[1] ?? /^$/);

    await untilIn(page, () => window.troupe.hearing.ears.isAwake);
    const noise = { opus: new Uint8Array(200).fill(255), mouth: new Uint8Array(3) };
    await guest.update(guest.own, "troupe.Voice", {}, { events: { speech: Array(60).fill(noise) } });
    await guest.update(guest.own, "troupe.Facing", { yaw_deg: Number.NaN });
    await guest.update(guest.own, "troupe.Gaze", {
      target: { x: Number.NaN, y: Number.POSITIVE_INFINITY, z: 0 },
    });
    await guest.update(guest.own, "troupe.Emote", { name: "x".repeat(10_000) });
    await untilIn(page, () => window.figure("Odd")?.emote);
    const nowMs = await page.evaluate(() => window.troupe.nowMs());
    await untilIn(
      page,
      (nowMs) => ["Good", "Odd"].every((name) => window.figure(name)?.posedAtMs > nowMs),
      nowMs,
    );
  },
  { expected: /status of 404/ },
);

pageTest(
  "a world without guests says so and takes a token, and a guest who is kicked is told",
  { "world.json": { avatars: [person], workers: { friend: {} } } },
  async (host, open) => {
    const page = await open(host.url, smallWindow);
    await page.getByText("This world admits no guests").waitFor();
    await page.getByLabel("Token").fill("wrong");
    await knock(page, "Ann");
    await page.getByRole("alert").getByText(/token/).waitFor();
    await page.getByLabel("Token").fill(` ${host.token("friend")} `);
    await knock(page, "Ann");
    await untilInside(page);
    await host.operate("kick", { worker: (await host.operate("overview")).workers[0].id });
    await page
      .getByRole("alert")
      .getByText(/operator|kick/i)
      .waitFor();
  },
  { expected: /status of 401/ },
);

/** The example's own, with paths that work from any folder. */
function exampleWorld() {
  const text = readFileSync(example("world/world.json"), "utf8");
  return JSON.parse(text, (_, value) => (/\.(glb|troupe)$/.test(value) ? example(`world/${value}`) : value));
}

pageTest(
  "every performer of the example shows and sounds, and its walls and steps hold",
  { "world.json": exampleWorld() },
  async (host, open) => {
    assert.doesNotMatch(host.log, /warning/);
    const page = await enterAs(open, host, "Ann");
    await untilIn(
      page,
      (count) => window.figures().filter(({ look }) => look).length === count,
      exampleWorld().performers.length,
    );
    const sounds = await page.evaluate(() => {
      const nowMs = window.troupe.nowMs();
      const cues = window
        .figures()
        .flatMap((each) => each.cues(nowMs, nowMs + 30_000, false).map(({ path }) => [each, path]));
      return Promise.all(
        cues.map(async ([{ name, act }, path]) => [name, (await act.sound(path))?.duration]),
      );
    });
    assert.deepEqual(
      sounds.filter(([, seconds]) => !(seconds > 0)),
      [],
    );
    for (const name of ["Sneeze", "The host", "The chorus line"]) assert.ok(new Map(sounds).has(name), name);
    const walkFrom = (x, z, yaw) =>
      page.evaluate(
        ([x, z, yaw]) => {
          const { walker } = window.troupe;
          walker.place({ x, y: 0, z }, yaw);
          for (let step = 0; step < 60; step++) walker.advance(0.05, { ahead: 1, right: 0, turn: 0 });
          return { ...walker.position };
        },
        [x, z, yaw],
      );
    const atWall = await walkFrom(0.1, 12, 0);
    assert.ok(atWall.z > 13 && atWall.z < 14, `it stopped at ${atWall.z}`);
    assert.equal((await walkFrom(0.1, -2, Math.PI)).y.toFixed(2), "0.40");
  },
);

const others = ["Godette_vrm_v4.vrm", "RobotExpressive.glb", "brunette-t.glb"].map((name) =>
  join(process.env.TROUPE_CORPUS ?? "", "face/data/avatars", name),
);

pageTest(
  "other people's avatars perform, at a person's size",
  worldWith({
    performers: others.map((character, i) => ({
      name: String(i),
      score: greeting,
      character,
      position: [i - 1, 0, 2],
    })),
  }),
  async (host, open) => {
    const page = await enterAs(open, host, "Ann");
    await untilShown(page, "0", "1", "2");
    for (const heightM of await page.evaluate(() => window.figures().map(({ look }) => look.heightM)))
      assert.ok(heightM > 0.8 && heightM < 2.6, `it is ${heightM} m tall`);
  },
  { skip: !others.every(existsSync) && "TROUPE_CORPUS lacks the avatars" },
);
