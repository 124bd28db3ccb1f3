import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { until } from "../../browser/until.mjs";
import { Host, root } from "./host.mjs";

process.env.TROUPE_WORLD_SECRET = randomBytes(24).toString("hex");

/** A `Host` on three nodes of `tools/cluster`. `url` is the first's, and a node is named by its URL. */
export class Cluster extends Host {
  urls = [];

  async start() {
    this.server = spawn(join(root, "tools/cluster"), ["--nodes", "3", "--no-set-up", this.folder]);
    this.exited = once(this.server, "close");
    this.log = "";
    this.server.stderr.on("data", (text) => {
      this.log += text;
    });
    this.lines = createInterface(this.server.stdout)[Symbol.asyncIterator]();
    await this.readTo("ready");
    [this.url] = this.urls;
    this.operatorToken = this.inspectorUrl.split("#token=")[1];
    for (const url of this.urls)
      await until(async () => {
        const { nodes } = await this.surveyFrom(url);
        return nodes.filter(({ state, shards }) => state === "serving" && shards > 0).length === 3;
      });
  }

  /** `command` is `stop`, `kill`, `pause` or `resume`. */
  async order(command, url) {
    this.server.stdin.write(`${command} ${this.urls.indexOf(url) + 1}\n`);
    await this.readTo("ok");
  }

  /** The `cluster` of that node's overview. */
  async surveyFrom(url) {
    return (await (await this.request("overview", undefined, url)).json()).cluster;
  }

  /** The middle of a shard that the node holds. */
  async groundOf(url) {
    const { node, shards, shard_m } = await this.surveyFrom(url);
    const index = shards.findIndex((shard) => shard.node === node);
    assert.ok(index >= 0, `${url} holds no shard`);
    return { x: (index % 16) * shard_m, z: Math.floor(index / 16) * shard_m };
  }

  /** The tool must live to stop what it started. */
  kill() {
    return super.kill("SIGTERM");
  }

  async readTo(last) {
    for (;;) {
      const { value: line } = await this.lines.next();
      assert.ok(line !== undefined, `tools/cluster ended: ${this.log}`);
      if (line === last) return;
      const [what, ...words] = line.split(" ");
      if (what === "node") this.urls[words[0] - 1] = new URL(words[1]).href;
      if (what === "inspector") [this.inspectorUrl] = words;
    }
  }
}
