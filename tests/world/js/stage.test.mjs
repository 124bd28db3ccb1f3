import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { until } from "../../browser/until.mjs";
import { askToEnter, joinAsGuest, named } from "./guest.mjs";
import { Host, hostTest, root } from "./host.mjs";

const greeting = join(root, "examples/greeting.troupe");
const world = (members) => ({ "world.json": { guests: true, spawn: { radius_m: 0 }, ...members } });
const goTo = (guest, x) => guest.update(guest.own, "improbable.Position", { coords: { x, y: 0, z: 0 } });

hostTest("a guest writes its own place, emote, voice and gaze, and nothing else", world(), async (host) => {
  const [ann, bob] = [await joinAsGuest(host, "Ann"), await joinAsGuest(host, "Bob")];
  assert.deepEqual([...ann.view.get(ann.own).authority.keys()].sort(), [
    "improbable.Position",
    "troupe.Emote",
    "troupe.Facing",
    "troupe.Gaze",
    "troupe.Voice",
  ]);
  await assert.rejects(ann.update(ann.own, "improbable.Interest", { component_interest: [] }));
  await assert.rejects(ann.update(ann.own, "improbable.EntityAcl", { component_write_acl: [] }));
  await assert.rejects(ann.update(ann.own, "troupe.Name", { text: "Bob" }));
  await assert.rejects(ann.addComponent(ann.own, "troupe.Performance", {}));
  await assert.rejects(ann.update(bob.own, "troupe.Emote", { name: "sad" }));
  await assert.rejects(ann.upload(new Uint8Array(4)));
  const refusal = await askToEnter(host, { name: "Cy", avatar: "nobody" });
  assert.equal(refusal.status, 422);
  assert.match(await refusal.text(), /, only .*Vector/);
  assert.equal((await askToEnter(host, { name: "Cy", avatar: "vECTOR" })).status, 200);
});

hostTest("voice and gaze reach only those within earshot", world({ earshot_m: 10 }), async (host) => {
  const guests = [];
  for (const name of ["Speaker", "Near", "Far"]) guests.push(await joinAsGuest(host, name));
  const [speaker, near, far] = guests;
  await Promise.all([goTo(near, 9), goTo(far, 11)]);
  await until(() => named(far, "Speaker") && !named(far, "Speaker").components["troupe.Voice"]);
  const heardBy = ({ ops }) => ops.flatMap((op) => op.events?.speech ?? []).map(({ index }) => index);
  const say = (index) => speaker.update(speaker.own, "troupe.Voice", {}, { events: { speech: [{ index }] } });

  far.ops.length = 0;
  await say(1);
  await speaker.update(speaker.own, "troupe.Gaze", { target: { x: 1, y: 2, z: 3 } });
  await speaker.update(speaker.own, "troupe.Emote", { name: "happy" });
  await until(() => [near, far].every((each) => named(each, "Speaker").components["troupe.Emote"].name));
  assert.deepEqual(heardBy(near), [1]);
  assert.deepEqual(named(near, "Speaker").components["troupe.Gaze"].target, { x: 1, y: 2, z: 3 });
  assert.deepEqual(
    far.ops.filter(({ component }) => /Voice|Gaze/.test(component)),
    [],
  );

  await goTo(far, 5);
  await until(() => named(far, "Speaker").components["troupe.Voice"]);
  await say(2);
  await until(() => heardBy(far).length > 0);
  assert.deepEqual(heardBy(far), [2]);
});

hostTest(
  "a performer is the same after a restart",
  world({
    performers: [{ name: "Pip", score: greeting, position: [1, 2, 3], facing_deg: 90, start_ms: 250 }],
  }),
  async (host) => {
    const performer = async () => {
      const guest = await joinAsGuest(host, "Ann");
      const { components } = await until(() => named(guest, "Pip"));
      const seen = { ...components };
      guest.close();
      return seen;
    };
    const before = await performer();
    assert.deepEqual(before["improbable.Position"].coords, { x: 1, y: 2, z: 3 });
    assert.equal(before["troupe.Facing"].yaw_deg, 90);
    assert.equal(before["troupe.Performance"].start_time_us, 250_000n);
    await host.kill();
    await host.start();
    assert.deepEqual(await performer(), before);
  },
);

hostTest(
  "without guests, a token lets its bearer onto the stage",
  { "world.json": { workers: { friend: {} } } },
  async (host) => {
    const bearing = (token) => ({ Authorization: `Bearer ${token}` });
    const token = host.token("friend");
    assert.equal((await askToEnter(host, { name: "Ann" })).status, 403);
    assert.equal((await askToEnter(host, { name: "Ann" }, bearing(`${token}x`))).status, 401);
    assert.ok(named(await joinAsGuest(host, "Ann", bearing(token)), "Ann"));

    const own = (await (await askToEnter(host, { name: "Ann" }, bearing(token))).json()).token;
    assert.equal((await askToEnter(host, { name: "Ann" }, bearing(own))).status, 403);
    await host.operate("revoke", { token });
    assert.equal((await askToEnter(host, { name: "Ann" }, bearing(token))).status, 401);
  },
);

test("a fault in the stage's description is told with its place", async () => {
  const cases = [
    [{ performers: [{ score: "gone.troupe" }] }, /gone\.troupe: error/],
    [{ performers: [{ score: greeting, timeline: "other" }] }, /greeting\.troupe: .*"other"/],
    [{ room: "no.glb" }, /no\.glb.*a room is a glTF or GLB file/],
    [{ performers: [{ score: join(root, "examples/sounds/oh.wav") }] }, /oh\.wav.*troupe perform/],
    [{ performers: [{ score: greeting, position: [1, 2] }] }, /world\.json: line 1.*three numbers/],
    [{ performers: [{ score: greeting, rate: 50 }] }, /line 1.*from 0\.1 to 10/],
    [{ performers: [{ score: greeting, loop: false }] }, /needs a "start_ms"/],
    [{ avatars: ["head", "Head"] }, /two avatars are named "Head"/],
    [{ room: greeting }, /greeting\.troupe: .*this is no room/],
  ];
  for (const [members, message] of cases) {
    const host = new Host(world(members));
    await assert.rejects(host.start(), message).finally(() => host.dispose());
  }
});

hostTest(
  "with no folder named, a token is for the world in the current one",
  { "world.json": {} },
  async (host) => {
    const words = ["token", "--type", "operator"];
    const token = execFileSync(join(root, "build/troupe"), words, {
      cwd: host.folder,
      encoding: "utf8",
    }).trim();
    assert.ok(
      await host
        .client({ token })
        .connect()
        .then(() => true),
    );
  },
);
