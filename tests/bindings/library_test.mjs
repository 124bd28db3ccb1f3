// node library_test.mjs LIBTROUPE.SO

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { declared } from "./header.mjs";

const [library] = process.argv.slice(2);
const output = (program, ...words) => execFileSync(program, [...words, library], { encoding: "utf8" });

test("it exports what the header declares, and nothing else", () => {
  const exported = output("nm", "--dynamic", "--defined-only", "--format=just-symbols").trim().split("\n");
  assert.deepEqual(exported.sort(), [...declared.keys()].sort());
});

test("it is named for its ABI", () => {
  assert.match(output("readelf", "--dynamic"), /\(SONAME\).*\[libtroupe\.so\.0\]/);
});

test("it needs only the runtime and a few small libraries, even through those", () => {
  const allowed = /^(linux-vdso|ld-linux.*|lib(c|m|gcc_s|stdc\+\+|fmt|hwy|pugixml|meshoptimizer|stb))$/;
  const needed = [...output("ldd").matchAll(/^\s*(?:\S*\/)?([^\s/]+?)\.so/gm)].map(([, name]) => name);
  assert.ok(needed.includes("libc"));
  assert.deepEqual(
    needed.filter((name) => !allowed.test(name)),
    [],
  );
});
