// node tools/tidy.mjs BUILD-FOLDER PLUG-IN FILE...
//
// Runs clang-tidy on every core. It is slow, so a clean result is remembered under a hash of all that could change
// it: the program, its settings, the compiler's flags and the preprocessed source. A header is checked through the
// sources that include it.

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { availableParallelism, homedir } from "node:os";
import { join } from "node:path";

const program = "clang-tidy-14";
const root = process.cwd();
const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "troupe", "clang-tidy");

function run(file, args, cwd) {
  return new Promise((resolve) => {
    execFile(file, args, { cwd, maxBuffer: 1 << 30 }, (error, stdout, stderr) => {
      resolve({ ok: !error, stdout, stderr });
    });
  });
}

// Only includes are expanded, since comments and macros are checked too.
function preprocess({ command, directory }) {
  return run("sh", ["-c", command.replace(/ -o \S+ -c /, " -E -CC -fdirectives-only ")], directory);
}

function includedFiles(preprocessed) {
  const paths = new Set(Array.from(preprocessed.matchAll(/^# 1 "(\/.*)"/gm), (match) => match[1]));
  return [...paths].filter(existsSync).map((path) => realpathSync(path));
}

const [folder, plugin, ...files] = process.argv.slice(2);
const wanted = new Set(files.map((file) => realpathSync(file)));
const wantsHeaders = files.some((file) => /\.h(pp)?$/.test(file));
const version = (await run(program, ["--version"])).stdout.match(/version \S+/)[0];

async function check(unit) {
  if (!wantsHeaders && !wanted.has(unit.file)) return;
  const source = await preprocess(unit);
  if (!wanted.has(unit.file) && !includedFiles(source.stdout).some((path) => wanted.has(path))) return;

  const settings = await run(program, ["-p", folder, "--dump-config", unit.file]);
  const inputs = [version, settings.stdout, unit.command, source.stdout].join("\0").replaceAll(root, "");
  const record = join(cache, createHash("sha256").update(inputs).digest("hex"));
  if (source.ok && existsSync(record)) return;

  const result = await run(program, ["-p", folder, "--load", plugin, "--quiet", unit.file]);
  if (result.ok) {
    writeFileSync(record, "");
  } else {
    process.stdout.write(result.stdout || result.stderr);
    process.exitCode = 1;
  }
}

mkdirSync(cache, { recursive: true });
const units = JSON.parse(readFileSync(join(folder, "compile_commands.json"), "utf8"));
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    while (units.length > 0) await check(units.pop());
  }),
);
