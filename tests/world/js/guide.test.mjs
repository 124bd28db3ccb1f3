// Follows docs/workers.md, and the sample of docs/world.md.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { until } from "../../browser/until.mjs";
import { blocksOf, textOf } from "../../manual/pages.mjs";
import { hostTest, root, troupe } from "./host.mjs";

const guide = textOf("docs/workers.md");
const block = (language) => blocksOf("docs/workers.md", language)[0];

const mistakes = `import { WorldClient } from "troupe/world";
import type { Components } from "./components.js";
const world = new WorldClient<Components>("", { token: "" });
// @ts-expect-error
world.send(1n, "farm.Goat", {});
// @ts-expect-error
world.send(1n, "farm.Sheep", { wool_kg: "much" });
// @ts-expect-error
world.send(1n, "farm.Sheep", {}, { events: { born: [{}] } });
// @ts-expect-error
await world.command(1n, "farm.Sheep", "milk", {});
// @ts-expect-error
await world.create({ "improbable.Position": { x: 1 } });
(await world.command(1n, "farm.Sheep", "shear", {})).kg satisfies number;
world.onOps((ops) => {
  for (const op of ops)
    if (op.kind === "update" && op.component === "farm.Sheep") op.events.shorn?.[0]?.kg satisfies number | undefined;
});
new WorldClient("", { token: "" }).send(1n, "any.Thing", { at: [1n, { all: true }] }, { events: { some: [{ a: 1 }] } });
`;

const files = {
  "world.json": block("json"),
  "schema/farm.schema": block("schema"),
  "shepherd.mts": block("ts"),
  "mistakes.mts": mistakes,
};

function compile(folder) {
  mkdirSync(join(folder, "node_modules/@types"), { recursive: true });
  symlinkSync(join(root, "build/js"), join(folder, "node_modules/troupe"));
  symlinkSync(join(root, "node_modules/@types/node"), join(folder, "node_modules/@types/node"));
  troupe("schema", join(folder, "schema"), "--typescript", join(folder, "components.ts"));
  const flags = /npx tsc (.*)/.exec(guide)[1].split(" ");
  const tsc = spawnSync(join(root, "node_modules/.bin/tsc"), [...flags, "mistakes.mts"], {
    cwd: folder,
    encoding: "utf8",
  });
  assert.equal(tsc.status, 0, tsc.stdout);
}

hostTest("the guide's worker passes a strict check, walks its sheep and shears it", files, async (host) => {
  compile(host.folder);
  const shepherd = spawn(process.execPath, ["shepherd.mjs", host.url, host.token("shepherd")], {
    cwd: host.folder,
    stdio: "inherit",
  });
  try {
    const sheep = async () => (await host.operate("overview")).entities.find(({ type }) => type === "sheep");
    const first = await until(sheep);
    await until(async () => (await sheep()).z !== first.z);
    const buyer = await host.join("operator");
    const shear = () => buyer.command(BigInt(first.id), "farm.Sheep", "shear", {}, { timeoutMs: 60_000 });
    assert.deepEqual([await shear(), await shear()], [{ kg: 2.5 }, { kg: 0 }]);
  } finally {
    shepherd.kill();
  }
});

hostTest("the sample's Interest shows its mover what is within 20 m", files, async (host) => {
  const withInterest = new Function("others", `${blocksOf("docs/world.md", "ts")[0]}; return entity;`);
  const anyone = { attribute_set: [{ attribute: [] }] };
  const at = (x, component_write_acl = []) => ({
    "improbable.Position": { coords: { x } },
    "improbable.EntityAcl": { read_acl: anyone, component_write_acl },
  });
  const shepherd = await host.join("shepherd");
  const [near, far] = [await shepherd.create(at(19)), await shepherd.create(at(21))];
  await shepherd.create(withInterest(at(0, [{ key: 54, value: anyone }])));
  await until(() => shepherd.view.has(near));
  assert.ok(!shepherd.view.has(far));
});
