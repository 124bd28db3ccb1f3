import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { newContext, openStudio, root } from "./harness.mjs";

/** A folder of its own with `troupe studio` on it, and a browser. */
class Desk {
  home = mkdtempSync(join(tmpdir(), "troupe-"));
  folder = join(this.home, "work");
  faults = [];
  contexts = [];

  write(path, content) {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(join(this.folder, path), isRaw ? content : JSON.stringify({ troupe: 1, ...content }));
  }

  json(path) {
    return JSON.parse(readFileSync(join(this.folder, path), "utf8"));
  }

  /** `file` is opened first. */
  async start(file = "", ...options) {
    this.server = spawn(
      join(root, "build/troupe"),
      ["studio", join(this.folder, file), "--no-open", ...options],
      {
        env: { ...process.env, XDG_STATE_HOME: join(this.home, "state") },
        stdio: ["ignore", "pipe", "ignore"],
      },
    );
    const lines = createInterface(this.server.stdout);
    [this.url] = await Promise.race([once(lines, "line"), once(lines, "close")]);
    assert.ok(this.url, "troupe studio printed no address");
  }

  async kill() {
    if (this.server?.kill("SIGKILL")) await once(this.server, "exit");
  }

  /** Later tabs share nothing with the earlier ones. */
  async changeBrowser() {
    this.context = await newContext(this.faults);
    this.contexts.push(this.context);
  }

  openTab() {
    return openStudio(this.context, this.url);
  }
}

/**
 * A test of the page on its server, which fails on any error in the console but those that `expected` matches. `files`
 * has each path's text, bytes or score. `body` gets the page and the desk.
 */
export function serverTest(name, files, body, { expected, ...options } = {}) {
  test(name, options, async () => {
    const desk = new Desk();
    try {
      mkdirSync(desk.folder);
      for (const [path, content] of Object.entries(files)) desk.write(path, content);
      await Promise.all([desk.start(), desk.changeBrowser()]);
      await body(await desk.openTab(), desk);
      assert.deepEqual(
        desk.faults.filter((fault) => !expected?.test(fault)),
        [],
      );
    } finally {
      await Promise.all(desk.contexts.map((context) => context.close()));
      await desk.kill();
      rmSync(desk.home, { recursive: true, force: true });
    }
  });
}
