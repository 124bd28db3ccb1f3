import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { projectFrom } from "./page/project.mjs";

const project = projectFrom("tests/js/typed", ["three", "@types"]);

test("the tarball has its README and licence, and every entry loads in Node with no peer in use", () => {
  for (const name of ["README.md", "LICENSE"])
    assert.ok(existsSync(join(project, "node_modules/troupe", name)));
  const script = `
    import { Troupe } from "troupe";
    import "troupe/speech";
    import "troupe/three";
    import "troupe/world";
    console.log((await Troupe.load()).stockCharacter("vector").emotes.includes("smile"));`;
  const options = { cwd: project, encoding: "utf8" };
  assert.equal(execFileSync("node", ["--input-type=module", "-e", script], options), "true\n");
});

test("its types stand alone, take right use and refuse wrong use", () => {
  const { status, stdout } = spawnSync(resolve("node_modules/.bin/tsc"), ["-p", project], {
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout);
});
