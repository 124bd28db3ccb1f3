// Follows docs/workers.md.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { until } from "../../browser/until.mjs";
import { hostTest, root, troupe } from "./host.mjs";

const guide = readFileSync(join(root, "docs/workers.md"), "utf8");
const block = (language) => guide.split(`\`\`\`${language}\n`)[1].split("```")[0];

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
