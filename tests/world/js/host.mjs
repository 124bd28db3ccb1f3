import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { WorldClient } from "../../../build/js/world/index.js";

export const root = fileURLToPath(new URL("../../../", import.meta.url));
const program = join(root, "build/troupe");

/** What it printed. */
export function troupe(...words) {
  return execFileSync(program, words, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

/** A folder of its own, with `troupe serve` on it. */
export class Host {
  folder = mkdtempSync(join(tmpdir(), "troupe-"));
  clients = [];

  /** `files` has each path's text, bytes or JSON value. They are laid over a copy of the folder `from`. */
  constructor(files, from) {
    if (from) cpSync(from, this.folder, { recursive: true });
    for (const [path, content] of Object.entries(files)) this.write(path, content);
  }

  write(path, content) {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(join(this.folder, path), isRaw ? content : JSON.stringify(content));
  }

  /** Sets `url`, `inspectorUrl` and `operatorToken`. A later start has the same port. */
  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    this.server = spawn(program, ["serve", this.folder, "--no-open", "--port", port], {
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.exited = once(this.server, "close");
    this.log = "";
    this.server.stderr.on("data", (text) => {
      this.log += text;
    });
    const lines = createInterface(this.server.stdout)[Symbol.asyncIterator]();
    this.url = (await lines.next()).value;
    this.inspectorUrl = (await lines.next()).value;
    if (!this.inspectorUrl) await this.exited;
    assert.ok(this.inspectorUrl, `troupe serve did not start: ${this.log}`);
    this.operatorToken = this.inspectorUrl.split("#token=")[1];
  }

  async kill(signal = "SIGKILL") {
    this.server?.kill(signal);
    await this.exited;
  }

  token(type, ...flags) {
    return troupe("token", this.folder, "--type", type, ...flags).trim();
  }

  /** A client that is not yet connected. Its `ops` has all that it hears. */
  client(options, address = this.url) {
    const client = Object.assign(new WorldClient(address, options), { ops: [] });
    client.onOps((ops) => client.ops.push(...ops));
    this.clients.push(client);
    return client;
  }

  /** A connected one. */
  async join(type, id, options) {
    const client = this.client({ token: this.token(type, ...(id ? ["--id", id] : [])), ...options });
    await client.connect();
    return client;
  }

  /** The answer of an operator's route. With a body, it is a POST. */
  async request(route, body, url = this.url) {
    const response = await fetch(new URL(`operator/${route}`, url), {
      headers: { Authorization: `Bearer ${this.operatorToken}`, "Content-Type": "application/json" },
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
    assert.ok(response.ok, `${route} answered ${response.status}`);
    return response;
  }

  /** The same answer's JSON. */
  async operate(route, body) {
    return (await this.request(route, body)).json();
  }

  async dispose() {
    for (const client of this.clients) client.close();
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** `body` gets a started `Host` of those files, or one of a class that extends it. */
export function hostTest(name, files, body, { from, Kind = Host, ...options } = {}) {
  test(name, options, async () => {
    const host = new Kind(files, from);
    try {
      await host.start();
      await body(host);
    } finally {
      await host.dispose();
    }
  });
}
