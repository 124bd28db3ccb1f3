import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { downloadBy, openScore, siteTest } from "./harness.mjs";
import { castAs, glide } from "./staging.mjs";

const greeting = glide({ "lift.height": [32, 92], "puppet.tilt": [0, 30], "bone.head.rotation.z": [0, 0.3] });
greeting.timelines[0].tracks.push({
  name: "tune",
  type: "media",
  path: "sounds/tune.wav",
  duration_ms: 2500,
});

async function fileFrom(page, button) {
  const download = await downloadBy(page, () => page.getByRole("button", { name: button }).click());
  return { name: download.suggestedFilename(), path: await download.path() };
}

function streamsOf(path) {
  const probed = execFileSync("ffprobe", ["-v", "error", "-show_streams", "-of", "json", path]);
  return Object.fromEntries(JSON.parse(probed).streams.map((stream) => [stream.codec_type, stream]));
}

function decoded(path, ...options) {
  return execFileSync("ffmpeg", ["-v", "error", "-i", path, ...options, "-"], { maxBuffer: 1 << 26 });
}

/** Each picture as 64 × 36 levels of grey. */
function picturesOf(path) {
  const levels = decoded(
    path,
    "-fps_mode",
    "passthrough",
    "-s",
    "64x36",
    "-pix_fmt",
    "gray",
    "-f",
    "rawvideo",
  );
  const size = 64 * 36;
  return Array.from({ length: levels.length / size }, (_, i) => levels.subarray(i * size, (i + 1) * size));
}

const contrastOf = (picture) => Math.max(...picture) - Math.min(...picture);

siteTest("each kind of character records as a moving picture with sound, and as a still", async (page) => {
  await openScore(page, greeting);
  for (const character of ["Vector", "Head", "Puppet"]) {
    await castAs(page, character);
    const still = await fileFrom(page, "Save a still");
    assert.equal(still.name, "glide.png");
    assert.equal(streamsOf(still.path).video.width, 1920);
    assert.ok(contrastOf(picturesOf(still.path)[0]) > 80, character);

    const video = await fileFrom(page, "Record a video");
    assert.match(video.name, /^glide\.(mp4|webm)$/);
    const { width, height } = streamsOf(video.path).video;
    assert.ok(height >= 360 && width / height === 16 / 9, `${width} × ${height}`);
    const pictures = picturesOf(video.path);
    assert.ok(
      pictures.every((picture) => contrastOf(picture) > 80),
      character,
    );
    assert.ok(
      pictures[0].some((level, i) => Math.abs(level - pictures.at(-1)[i]) > 15),
      `${character} is still`,
    );
    const samples = decoded(video.path, "-vn", "-ac", "1", "-ar", "8000", "-f", "u8");
    assert.ok(
      samples.some((sample) => Math.abs(sample - 128) > 8),
      `${character} is silent`,
    );
  }
});
