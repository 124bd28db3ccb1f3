// Every command in the manual is run, page by page and in order, unless a rule here says why it cannot be.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { commandsOf, pages } from "./pages.mjs";
import { Reader } from "./reader.mjs";

/** Of these, only the options of `troupe` are checked. */
const notRun = {
  "a synopsis": /\[--|\bIN\b/,
  "it needs a device": /^(\.\/run|troupe) (play |install (?!.* -o ))/,
  "it reaches beyond this machine": /--listen|^export TROUPE_WORLD_SECRET/,
  "it needs the server of an earlier block": /127\.0\.0\.1:8420/,
  "it installs something": /^(sudo )?apt|^npm |troupe-env|^cmake --install|~\/\.zfunc/,
  "it needs Troupe installed, as tests/package has it": /^cc \S+ -ltroupe|\.\/speak|mouth/,
  "it builds or tests the project":
    /^\.\/run($| &&)|^(\.\/test|ninja|npx|node --test|cmake --preset)|build\/tests\/|tools\//,
  "tests/js/page/example.test.mjs follows that page": /public\b|\$TROUPE\//,
  "it needs a pager, or another shell": /\| (man|source)\b/,
};
const servers = /^(?:\.\/run|troupe) (studio|serve)\b(?!.*--help)/;

const furnished = new Reader();
after(() => furnished.remove());

function checkOptions(command) {
  const [, name, rest] = /(?:^|\()(?:\.\/run|troupe) ([a-z]+)([^)]*)/.exec(command) ?? [];
  if (!name) return;
  const help = furnished.shell(`troupe ${name} --help`);
  for (const option of rest.match(/(?<=[ [])--?[a-z][a-z-]*/g) ?? [])
    assert.match(help, new RegExp(`[ ,]${option}[ ,\n]`), `${command}: there is no ${option}`);
}

/** On any free port, and without a browser. */
async function serveBriefly(reader, command) {
  const quietly = `exec ${command.replace(/ --port \d+/, "")} --port 0 --no-open`;
  const server = spawn("bash", ["-c", quietly], { ...reader.options, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "exit");
  try {
    const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    assert.match(line ?? "", /^http:\/\/127\.0\.0\.1:/, command);
    assert.equal((await fetch(line)).status, 200, command);
  } finally {
    server.kill();
    await ended;
  }
}

for (const page of pages.filter((each) => commandsOf(each).length > 0)) {
  test(page, async (context) => {
    const reader = new Reader(furnished);
    context.after(() => reader.remove());
    for (const command of commandsOf(page)) {
      if (Object.values(notRun).some((rule) => rule.test(command))) checkOptions(command);
      else if (servers.test(command)) await serveBriefly(reader, command);
      else reader.shell(command);
    }
  });
}
