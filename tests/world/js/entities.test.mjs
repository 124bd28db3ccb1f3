import assert from "node:assert/strict";
import { until } from "../../browser/until.mjs";
import { hostTest } from "./host.mjs";
import { acl, aclOf, dataOf, eye, heard, ids, lamp, position, thing, yard } from "./yard.mjs";

const darkLamp = {
  glow: 0,
  label: null,
  counts: [],
  tint: "WARM",
  patterns: [],
  blob: new Uint8Array(),
  chain: { next: null },
};

/** A keeper that writes a lamp, and a walker that sees it. */
async function withLamp(host, walkerOptions) {
  const keeper = await host.join("keeper");
  const walker = await host.join("walker", "ann", walkerOptions);
  const id = await keeper.create(thing("keeper", { [lamp]: {} }));
  await keeper.create(eye("walker"));
  await heard(walker, { kind: "addEntity", entity: id });
  return { keeper, walker, id };
}

hostTest(
  "an entity enters with zeros in its absent fields, and leaves in the opposite order",
  yard(),
  async (host) => {
    const keeper = await host.join("keeper");
    const id = await keeper.create(thing("keeper", { [lamp]: { glow: 0.5 } }));
    assert.deepEqual(dataOf(keeper, id, lamp), { ...darkLamp, glow: 0.5 });
    assert.equal(keeper.view.get(id).authority.get(lamp), "authoritative");
    await keeper.delete(id);
    assert.equal(keeper.view.has(id), false);
    const story = keeper.ops.filter((op) => op.entity === id).map((op) => op.authority ?? op.kind);
    assert.deepEqual(
      story.filter((step, index) => step !== story[index - 1]),
      ["addEntity", "addComponent", "authoritative", "none", "removeComponent", "removeEntity"],
    );
  },
);

hostTest(
  "an update replaces and empties fields, carries events, and spares old values",
  yard(),
  async (host) => {
    const { keeper, walker, id } = await withLamp(host);
    await keeper.update(id, lamp, { glow: 1, label: "porch", counts: [1, -(2n ** 63n)] });
    await heard(walker, { kind: "update", component: lamp });
    const kept = dataOf(walker, id, lamp);

    walker.ops.length = 0;
    const events = { flashed: [{ times: 2 }, { times: 3 }] };
    await keeper.update(id, lamp, { label: null, counts: [] }, { events });
    const op = await heard(walker, { kind: "update", component: lamp });
    assert.deepEqual([op.fields, op.events], [{ label: null, counts: [] }, events]);
    assert.deepEqual(dataOf(walker, id, lamp), { ...darkLamp, glow: 1 });
    assert.deepEqual(kept, { ...darkLamp, glow: 1, label: "porch", counts: [1n, -(2n ** 63n)] });
  },
);

hostTest("more than a frame of updates in one turn all arrive", yard(), async (host) => {
  const { keeper, walker, id } = await withLamp(host);
  const counted = Array.from({ length: 30 }, (_, times) => ({ times }));
  for (const flash of counted)
    keeper.send(id, lamp, { blob: new Uint8Array(100_000) }, { events: { flashed: [flash] } });
  const flashes = () => walker.ops.flatMap((op) => op.events?.flashed ?? []);
  await until(() => flashes().length >= counted.length);
  assert.deepEqual(flashes(), counted);
});

hostTest(
  "others' positions are rounded without drift, unless they are asked for exactly",
  yard(),
  async (host) => {
    const { keeper, walker, id } = await withLamp(host);
    const surveyor = await host.join("walker", "sue", { exactPositions: true });
    await keeper.create(eye("workerId:sue"));
    let coords;
    for (let step = 1; step <= 8; step++) {
      coords = { x: step * 1.2345, y: step * -0.0049, z: -step * 3.005 };
      await keeper.update(id, position, { coords });
    }
    const rounded = (metres) => Math.floor(metres / 0.01 + 0.5) * 0.01;
    const arrival = (client) =>
      until(() => dataOf(client, id, position)?.coords.x > 9 && dataOf(client, id, position).coords);
    assert.deepEqual(await arrival(walker), {
      x: rounded(coords.x),
      y: rounded(coords.y),
      z: rounded(coords.z),
    });
    assert.deepEqual(await arrival(surveyor), coords);
    assert.deepEqual(await arrival(keeper), coords);
  },
);

hostTest(
  "a quiet update is in its writer's view at once, and is heard only by others",
  yard(),
  async (host) => {
    const { keeper, walker, id } = await withLamp(host);
    keeper.send(id, lamp, { glow: 0.1 }, { quiet: true });
    walker.send(id, lamp, { label: "mine" }, { quiet: true });
    const expected = { ...darkLamp, glow: Math.fround(0.1) };
    assert.deepEqual(dataOf(keeper, id, lamp), expected);
    await heard(walker, { kind: "update", component: lamp });
    await keeper.reserve();
    assert.deepEqual(dataOf(walker, id, lamp), expected);
    assert.equal(keeper.ops.filter((op) => op.kind === "update").length, 0);
  },
);

const smallFrames = { workers: { keeper: { permissions: ["create"], frame_bytes: 16 << 10 } } };

hostTest(
  "small updates never share a frame that is too large for a guest",
  yard(smallFrames),
  async (host) => {
    const keeper = await host.join("keeper");
    const id = await keeper.create(thing("keeper", { [lamp]: {} }));
    for (let glow = 1; glow <= 40; glow++) keeper.send(id, lamp, { glow, blob: new Uint8Array(1000) });
    await keeper.update(id, lamp, {});
    assert.equal(dataOf(keeper, id, lamp).glow, 40);
  },
);

hostTest("a component is added and removed", yard(), async (host) => {
  const keeper = await host.join("keeper");
  const id = await keeper.create(thing("keeper"));
  await keeper.addComponent(id, lamp, { tint: "COLD" });
  assert.equal(dataOf(keeper, id, lamp).tint, "COLD");
  await keeper.removeComponent(id, lamp);
  assert.equal(dataOf(keeper, id, lamp), undefined);
});

hostTest(
  "a release ends the warning of a handover",
  yard({
    handover_ms: 600_000,
    workers: {
      keeper: { permissions: ["create"] },
      walker: {
        layer: {
          points: [
            [-50, 0],
            [50, 0],
          ],
        },
      },
    },
  }),
  async (host) => {
    const keeper = await host.join("keeper");
    const walkers = [await host.join("walker"), await host.join("walker")];
    const id = await keeper.create(thing("walker", { [position]: { coords: { x: -50 } } }));
    const writerAmong = (clients) => clients.find((client) => client.view.get(id)?.authority.has(position));
    const first = await until(() => writerAmong(walkers));
    await first.update(id, position, { coords: { x: 50 } });
    await heard(first, { component: position, authority: "lossImminent" });
    await first.update(id, position, { coords: { x: 51 } });
    first.release(id, position);
    await heard(first, { component: position, authority: "none" });
    const second = await until(() => writerAmong(walkers));
    assert.equal(dataOf(second, id, position).coords.x, 51);
  },
);

hostTest("a command gives its handler's answer, its refusal or a time-out", yard(), async (host) => {
  const { keeper, walker, id } = await withLamp(host);
  const ask = (name, times, options) => walker.command(id, lamp, name, { times }, options);
  await assert.rejects(ask("repeat", 1), {
    code: "applicationError",
    message: /does not handle yard.Lamp.repeat/,
  });

  const calls = [];
  keeper.onCommand(lamp, "repeat", async ({ times }, entity, caller) => {
    calls.push([entity, caller.worker, caller.attributes.includes("walker")]);
    if (times === 0) throw new Error("never is too few");
    return { times: times === 1 ? "once" : 2 * times };
  });
  keeper.onCommand(lamp, "ignore", () => new Promise(() => {}));
  assert.deepEqual(await Promise.all([ask("repeat", 4), ask("repeat", 5)]), [{ times: 8 }, { times: 10 }]);
  assert.deepEqual(calls[0], [id, "ann", true]);
  await assert.rejects(ask("repeat", 0), {
    name: "WorldError",
    code: "applicationError",
    message: /never is too few/,
  });
  await assert.rejects(ask("repeat", 1), {
    code: "applicationError",
    message: /repeat.times must be a whole number/,
  });
  await assert.rejects(ask("ignore", 1, { timeoutMs: 100 }), { code: "timeout" });
  await assert.rejects(walker.command(id + 99n, lamp, "repeat", {}), { code: "notFound" });
});

hostTest("ids are reserved, and a query looks beyond the view", yard(), async (host) => {
  const keeper = await host.join("keeper");
  const first = await keeper.reserve(2);
  assert.equal(await keeper.create(thing("nobody", { [lamp]: { glow: 2 } }), first + 1n), first + 1n);
  await keeper.create(thing("nobody"), first);
  assert.equal(keeper.view.size, 0);
  const lamps = { component_constraint: ids[lamp] };
  assert.deepEqual(await keeper.query({ constraint: lamps, result_component_id: [ids[lamp]] }), {
    count: 1,
    entities: new Map([[first + 1n, { [lamp]: { ...darkLamp, glow: 2 } }]]),
  });
  const near = { sphere_constraint: { radius: 1 } };
  const counted = await keeper.query({
    constraint: { and_constraint: [near, { not_constraint: lamps }] },
    count_only: true,
  });
  assert.deepEqual(counted, { count: 1, entities: new Map() });
});

hostTest("the world's refusals have a code, or come as a complaint", yard(), async (host) => {
  const { keeper, walker, id } = await withLamp(host);
  await assert.rejects(walker.create(thing("walker")), { code: "permissionDenied" });
  await assert.rejects(walker.update(id, lamp, { glow: 1 }), { code: "authorityLost" });
  await assert.rejects(keeper.create({ [acl]: aclOf("keeper") }), {
    code: "applicationError",
    message: /Position/,
  });
  keeper.send(id, position, { coords: { x: Number.NaN } });
  assert.match((await heard(keeper, { kind: "complaint" })).reason, /\w+/);
});

hostTest("a value that does not fit names its field, and is not sent", yard(), async (host) => {
  const keeper = await host.join("keeper");
  const id = await keeper.create(thing("keeper", { [lamp]: {} }));
  const loop = {};
  loop.next = loop;
  const misfits = [
    [{ glow: "1" }, 'yard.Lamp.glow must be a number, but is "1"'],
    [{ glow: null }, /glow must be a number, but is null/],
    [{ glow: 1e39 }, /glow must be within the range of a float/],
    [{ glwo: 1 }, /yard.Lamp has no field "glwo"; it has glow, label/],
    [
      { counts: [1, 2n ** 63n] },
      /counts\[1\] must be a bigint from -9223372036854775808 to 9223372036854775807/,
    ],
    [{ counts: [2 ** 60] }, /counts\[0\] must be a bigint/],
    [{ counts: 1 }, /counts must be an array/],
    [{ tint: "warm" }, /tint must be one of WARM, COLD/],
    [{ patterns: new Map() }, /patterns must be an array/],
    [
      { patterns: [{ key: "a", value: { times: -1 } }] },
      /patterns\[0\].value.times must be a whole number from 0 to/,
    ],
    [{ blob: [1] }, /blob must be a Uint8Array/],
    [{ chain: [] }, /chain must be an object/],
    [{ chain: loop }, /nested more than 128 deep/],
  ];
  for (const [fields, message] of misfits)
    await assert.rejects(keeper.update(id, lamp, fields), { name: "TypeError", message });
  await assert.rejects(keeper.update(id, "Lamp", {}), /no component "Lamp"/);
  await assert.rejects(keeper.update(id, lamp, {}, { events: { lit: [{}] } }), /no event "lit"/);
  await assert.rejects(keeper.update(undefined, lamp, {}), /entity's id must be a bigint/);
  await assert.rejects(keeper.command(id, lamp, "dance", {}), /no command "dance" in yard.Lamp/);
  await assert.rejects(keeper.create({ Position: {} }), /no component "Position"/);
  await assert.rejects(keeper.update(id, lamp, { blob: new Uint8Array(1 << 20) }), /over the limit/);
  await keeper.update(id, lamp, { chain: { next: {} } });
  assert.deepEqual(dataOf(keeper, id, lamp), { ...darkLamp, chain: { next: { next: null } } });
});

hostTest("fields named like an object's own members are plain data", yard(), async (host) => {
  const keeper = await host.join("keeper");
  const id = await keeper.create(thing("keeper", { "yard.Odd": {} }));
  const text = () => JSON.stringify(dataOf(keeper, id, "yard.Odd"));
  assert.equal(text(), '{"__proto__":{"times":0},"constructor":"","toString":0}');
  await keeper.update(id, "yard.Odd", JSON.parse('{"__proto__":{"times":7}}'), { events: { valueOf: [{}] } });
  assert.equal(text(), '{"__proto__":{"times":7},"constructor":"","toString":0}');
  assert.equal(Object.getPrototypeOf(dataOf(keeper, id, "yard.Odd")), Object.prototype);
  assert.deepEqual((await heard(keeper, { kind: "update" })).events, { valueOf: [{ times: 0 }] });
});
