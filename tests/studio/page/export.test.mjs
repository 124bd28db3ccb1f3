import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  chooseFormat,
  converted,
  downloadExport,
  example,
  exportDialog,
  lossReport,
  pickCharacter,
  scratchFile,
  troupe,
  untilOnStage,
} from "./exporting.mjs";
import { answer, named, showsFile } from "./filing.mjs";
import { dropFiles, openScore, siteTest } from "./harness.mjs";
import { staircase } from "./listening.mjs";
import { serverTest } from "./server.mjs";
import { fillIn } from "./typing.mjs";

const hum = (duration_ms) => ({ name: "hum", type: "haptic", kind: "magsweep", duration_ms });
const humming = { name: "hum", type: "launch", items: [{ time_ms: 0, effect: "hum" }] };

/** Sound is not bit for bit the same on every platform. These are 16-bit WAV files. */
function assertSameSound(a, b) {
  assert.equal(a.length, b.length);
  let worst = 0;
  for (let at = 0; at < a.length; at += 2)
    worst = Math.max(worst, Math.abs(a.readInt16LE(at) - b.readInt16LE(at)));
  assert.ok(worst <= 2, `the samples differ by ${worst}`);
}

async function open(page, name) {
  await dropFiles(page, example(name));
  await showsFile(page, name);
}

siteTest("every touch format gives what the command line does, with no server", async (page) => {
  await open(page, "heartbeat.troupe");
  const formats = await page.evaluate(() => window.troupe.core.call("exporting.formats"));
  const extensions = formats.filter(({ family }) => family === "touch").map(({ extension }) => extension);
  assert.ok(extensions.includes(".ivs") && extensions.includes(".xml"));
  for (const extension of extensions) {
    await chooseFormat(page, extension);
    const { name, bytes } = await downloadExport(page);
    assert.equal(name, `heartbeat${extension}`);
    const native = converted(example("heartbeat.troupe"), name, "--clip", "heartbeat");
    if (extension === ".wav") assertSameSound(bytes, native);
    else assert.ok(bytes.equals(native), extension);
  }
});

siteTest(
  "an avatar's formats are performed by the character on the stage, or else by the head",
  async (page) => {
    await open(page, "greeting.troupe");
    await pickCharacter(page, "Puppet");
    await untilOnStage(page, "Puppet");
    await chooseFormat(page, ".glb");
    assert.match(
      await exportDialog(page).getByRole("list", { name: "Files" }).innerText(),
      /performed by Head/,
    );
    const glb = await downloadExport(page);
    assert.ok(
      glb.bytes.equals(
        converted(example("greeting.troupe"), glb.name, "--character", "head", "--clip", "greeting"),
      ),
    );
    await chooseFormat(page, ".vrma");
    assert.equal(JSON.parse(troupe("info", (await downloadExport(page)).path, "--json")).format, "vrma");
  },
);

siteTest("an endless score is refused until it is given an end time", async (page) => {
  await openScore(page, { effects: [hum("endless")], ...named("drone", { tracks: [humming] }) });
  const refusal = await chooseFormat(page, ".haptic");
  assert.match(refusal, /never ends.*end time/s);
  assert.doesNotMatch(refusal, /--until/);
  assert.ok(await exportDialog(page).getByRole("button", { name: "Download" }).isDisabled());
  await fillIn(exportDialog(page).getByLabel("End time"), "1500");
  assert.doesNotMatch(await lossReport(page), /never ends/);
  const { clips } = JSON.parse(troupe("info", (await downloadExport(page)).path, "--json"));
  assert.ok(Math.abs(clips[0].duration_ms - 1500) <= 20, `${clips[0].duration_ms} ms`);
});

siteTest("all the timelines of a format that holds one come as an archive", async (page) => {
  await open(page, "dance.troupe");
  assert.match(await chooseFormat(page, ".json"), /What this format loses/);
  await exportDialog(page).getByLabel("Timelines").selectOption("all");
  await lossReport(page);
  const { name, path } = await downloadExport(page);
  assert.equal(name, "dance-vector-json.zip");
  execFileSync("python3", ["-m", "zipfile", "-e", path, `${path}.out`]);
  assert.match(troupe("check", `${path}.out`, "--target", "vector"), /^2 files: 0 errors/m);
});

const withSound = {
  effects: [hum(300)],
  ...named("knock", {
    tracks: [humming, { name: "door", type: "media", path: "sounds/door.wav", duration_ms: 1000 }],
  }),
};

serverTest(
  "AHAP is saved with its sound beside it, and replaces nothing unasked",
  { "knock.troupe": withSound, "sounds/door.wav": staircase(1) },
  async (page, desk) => {
    const save = async () => {
      await chooseFormat(page, ".ahap");
      await exportDialog(page).getByRole("button", { name: "Save to folder" }).click();
    };
    const read = (path) => readFileSync(join(desk.folder, path));
    await save();
    await exportDialog(page).waitFor({ state: "detached" });
    assert.match(read("knock-ahap/knock.ahap").toString(), /"EventWaveformPath":"door.wav"/);
    assert.ok(read("knock-ahap/door.wav").equals(read("sounds/door.wav")));

    desk.write("knock-ahap/knock.ahap", "tuned by hand");
    await save();
    await answer(page, "Keep both");
    await exportDialog(page).waitFor({ state: "detached" });
    assert.equal(read("knock-ahap/knock.ahap").toString(), "tuned by hand");
    troupe("check", scratchFile("kept.ahap", read("knock-ahap-2/knock.ahap")));
  },
);
