// The folder of someone who reads the manual: the project, and the files that the pages suppose them to have.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { blocksOf, root } from "./pages.mjs";

const clip = (name) => ({
  name,
  tracks: [
    {
      name: "head",
      type: "move",
      motor: "head",
      items: [{ time_ms: 0, duration_ms: 330, target: 10 }],
    },
  ],
});
const goodbyes = ["anim_greeting_goodbye_01", "anim_greeting_goodbye_02"];
const group = {
  Animations: goodbyes.map((Name) => ({ Name, Weight: 1, CooldownTime_Sec: 0, Mood: "Default" })),
};

const written = {
  run: '#!/bin/sh\nexec troupe "$@"\n',
  "line.txt": "Hello there.",
  "wave.troupe": { troupe: 1, timelines: [clip("anim_wave")] },
  "goodbyes.troupe": { troupe: 1, timelines: goodbyes.map(clip) },
  "animationGroups/ag_greeting_goodbye.json": group,
  "cladToFileMaps/AnimationTriggerMap.json": blocksOf("docs/vector-how-to.md", "json").at(-1),
  "my-robot/assets/animationGroups/ag_greeting_goodbye.json": group,
  "my-robot/assets/cladToFileMaps/AnimationTriggerMap.json": [
    { CladEvent: "GreetAfterLongTime", AnimName: "ag_greeting_goodbye" },
  ],
  "schema/example.schema": blocksOf("docs/workers.md", "schema")[0],
  "my-world/schema/example.schema": blocksOf("docs/workers.md", "schema")[0],
  "my-world/world.json": { schemas: ["schema"], workers: { physics: {}, operator: {} } },
  "entities.json": [],
};

const made = `
  flite -voice slt -f line.txt -o line.wav
  ffmpeg -v error -i line.wav line.mp3
  mkdir voices clips library animations
  for name in voice.wav talk.wav growl.wav voices/line.wav; do cp line.wav $name; done
  for name in voice.mp3 drums.mp3; do cp line.mp3 $name; done
  cp line.txt voices
  cp examples/greeting.troupe examples/hello.troupe .
  cp wave.troupe SCORE.troupe
  cp examples/world/avatars/Ada.glb me.glb
  cp me.glb me.vrm
  troupe convert greeting.troupe --character me.glb -o dance.glb
  troupe convert greeting.troupe -o dance.vrma
  troupe convert wave.troupe -o anim_wave.json
  troupe convert goodbyes.troupe -o anim_greeting.bin
  for name in anim_greetings.bin clips/goodbyes.bin animations/anim_greeting_goodbye.bin; do cp anim_greeting.bin $name; done
  cp -r animations my-robot/assets
  cp examples/heartbeat.troupe effects.troupe
  cp effects.troupe library
  troupe convert effects.troupe -o theirs.ahap
  troupe snapshot entities.json -o old.snapshot
  cp old.snapshot world.snapshot`;

export class Reader {
  folder = mkdtempSync(join(tmpdir(), "troupe-manual-"));

  /** With the files of `other`, or else with new ones. */
  constructor(other) {
    if (other) cpSync(other.folder, this.folder, { recursive: true });
    else this.#furnish();
  }

  /** For `child_process`. With a home of its own, it knows of no robot. */
  get options() {
    const env = { ...process.env, HOME: this.folder, PATH: `${root}build:${process.env.PATH}` };
    return { cwd: this.folder, env, encoding: "utf8", maxBuffer: 1 << 28 };
  }

  shell(script) {
    return execFileSync("bash", ["-eo", "pipefail", "-c", script], { ...this.options, stdio: "pipe" });
  }

  write(path, content) {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    const isRaw = typeof content === "string" || content instanceof Buffer;
    writeFileSync(join(this.folder, path), isRaw ? content : JSON.stringify(content), { mode: 0o755 });
  }

  remove() {
    rmSync(this.folder, { recursive: true });
  }

  #furnish() {
    for (const name of ["examples", "assets"])
      cpSync(join(root, name), join(this.folder, name), { recursive: true });
    for (const name of ["build", "node_modules", "docs/images"])
      mkdirSync(join(this.folder, name), { recursive: true });
    for (const name of ["bindings", "build/bindings", "build/troupe", "build/rhubarb"])
      symlinkSync(join(root, name), join(this.folder, name));
    symlinkSync(join(root, "build/js"), join(this.folder, "node_modules/troupe"));
    for (const [path, content] of Object.entries(written)) this.write(path, content);
    this.shell(made);
  }
}
