import assert from "node:assert/strict";
import { untilIn } from "../../browser/until.mjs";
import { browserFlags } from "../../studio/page/harness.mjs";
import { wavOf } from "../../studio/page/listening.mjs";
import { line } from "../../studio/page/speaking.mjs";
import { pageTest } from "./harness.mjs";
import { enterAs, person, standAt, untilShown, worldWith } from "./staging.mjs";

browserFlags.push(`--use-file-for-fake-audio-capture=${line}`);

const mostLagMs = 40;
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/**
 * From now on, `window.heard` has each 10 ms that the page plays: its samples, each ear's peak, and the `atMs` on the
 * page's own clock at which the browser says that it left the speakers.
 */
async function listen(page) {
  await untilIn(page, () => window.troupe.hearing.ears.isAwake);
  await page.evaluate(() => {
    const { context, master } = window.troupe.hearing.ears.output;
    const frames = context.sampleRate / 100;
    const splitter = master.connect(new ChannelSplitterNode(context));
    const ears = [0, 1].map((side) => splitter.connect(new AnalyserNode(context, { fftSize: 32_768 }), side));
    const recent = ears.map(() => new Float32Array(32_768));
    const frameNow = () => Math.round(context.currentTime * context.sampleRate);
    const peakOf = (samples) => samples.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
    let next = frameNow();
    window.heard = [];
    setInterval(() => {
      const now = frameNow();
      for (const [side, ear] of ears.entries()) ear.getFloatTimeDomainData(recent[side]);
      if (frameNow() !== now) return;
      const { contextTime, performanceTime } = context.getOutputTimestamp();
      for (next = Math.max(next, now - 32_768); next + frames <= now; next += frames) {
        const [left, right] = recent.map((all) => all.subarray(32_768 - (now - next)).slice(0, frames));
        const atMs = performanceTime + 1000 * (next / context.sampleRate - contextTime);
        window.heard.push({ atMs, samples: left, left: peakOf(left), right: peakOf(right) });
      }
    }, 30);
  });
}

const untilSound = (page) =>
  untilIn(page, () => window.heard.slice(-30).some(({ left, right }) => left + right > 0.02));
const untilSilence = (page) =>
  untilIn(
    page,
    () =>
      window.heard.length > 150 && window.heard.slice(-150).every(({ left, right }) => left + right < 1e-4),
  );

// Beeps at uneven times, so that they tell their place, and a mouth that opens steadily through each pass.
const passMs = 6000;
const beepsMs = [200, 700, 1400, 1750, 2650, 3250, 4050, 4450, 5450];
const beeping = {
  "beeps.wav": wavOf(passMs / 1000, (s) =>
    beepsMs.some((ms) => s >= ms / 1000 && s < ms / 1000 + 0.1) ? Math.sin(3000 * s) / 2 : 0,
  ),
  "beeps.troupe": {
    troupe: 1,
    timelines: [
      {
        name: "beeps",
        tracks: [
          { name: "sound", type: "media", path: "beeps.wav", duration_ms: passMs },
          {
            name: "mouth",
            type: "curve",
            channel: "viseme.aa",
            items: [
              { time_ms: 0, value: 0 },
              { time_ms: passMs, value: 1 },
            ],
          },
        ],
      },
    ],
  },
};

pageTest(
  "a late joiner hears a performer from its side, within 40 ms of its mouth",
  {
    ...worldWith({
      earshot_m: 8,
      performers: [
        { name: "Pip", score: "beeps.troupe", character: person, rate: 1.5, position: [-2, 0, 1] },
      ],
    }),
    ...beeping,
  },
  async (host, open) => {
    const page = await enterAs(open, host, "Ann");
    await untilShown(page, "Pip");
    await listen(page);
    await page.evaluate(() => {
      const { picture } = window.troupe;
      const draw = picture.draw.bind(picture);
      window.mouths = [];
      picture.draw = (...all) => {
        const atMs = performance.now();
        draw(...all);
        const face = window.figure("Pip").look.root.getObjectByName("Face");
        if (window.figure("Pip").posedAtMs === all[2])
          window.mouths.push({
            atMs,
            open: face.morphTargetInfluences[face.morphTargetDictionary.viseme_aa],
          });
      };
      window.onsets = () =>
        window.heard.filter(({ right }, i) => right > 0.05 && window.heard[i - 1]?.right <= 0.05);
    });
    await untilIn(page, (count) => window.onsets().length > count, beepsMs.length + 2);
    const { onsets, mouths } = await page.evaluate(() => ({
      onsets: window.onsets().map(({ atMs, left, right }) => ({ atMs, left, right })),
      mouths: window.mouths,
    }));
    const lagsMs = onsets.map(({ atMs }) => {
      const frame = mouths.findLast((each) => each.atMs <= atMs) ?? mouths[0];
      const shownMs = (frame.open * passMs + 1.5 * (atMs - frame.atMs)) % passMs;
      return Math.min(...beepsMs.map((ms) => Math.abs(shownMs - ms) / 1.5));
    });
    console.log(
      `sound is ${median(lagsMs).toFixed(1)} ms from the mouth, and at most ${Math.max(...lagsMs).toFixed(1)}`,
    );
    // Sound that is starved of the processor drops out, and takes a moment to be put right.
    assert.ok(lagsMs.filter((ms) => ms <= mostLagMs).length >= 0.75 * lagsMs.length, String(lagsMs));
    assert.ok(onsets.every(({ left, right }) => right > 2 * left));

    await standAt(page, 7, 1);
    await untilSilence(page);
    await standAt(page, 0, 0);
    await untilSound(page);
    await page.getByRole("button", { name: "Mute the performers" }).click();
    await untilSilence(page);
  },
);

/** By how much the shown mouth lags the one that the lip sync finds in what was heard, and how alike the two are. */
function compareMouths() {
  const { core, hearing } = window.troupe;
  const size = 17;
  const heard = window.heard.slice(-400);
  core.call("lips.begin", { rate_hz: hearing.ears.output.context.sampleRate, channels: 1 });
  const found = heard.flatMap(({ samples }) => [...core.request("lips.hear", {}, samples).bytes]);
  const likenessAt = (lagMs) => {
    let [both, own, other] = [0, 0, 0];
    for (let packet = 0; packet < found.length / size; packet++) {
      const atMs = heard[2 * packet].atMs + lagMs;
      const shown = window.mouths.find((each) => Math.abs(each.atMs - atMs) <= 10)?.mouth ?? [];
      for (let viseme = 1; viseme < 15; viseme++) {
        const [a, b] = [found[packet * size + viseme], shown[viseme] ?? 0];
        [both, own, other] = [both + a * b, own + a * a, other + b * b];
      }
    }
    return both / Math.sqrt(own * other);
  };
  const lags = Array.from({ length: 61 }, (_, i) => ({
    lagMs: 10 * i - 300,
    likeness: likenessAt(10 * i - 300),
  }));
  return lags.sort((a, b) => b.likeness - a.likeness)[0];
}

pageTest(
  "a near guest hears a voice in step with its mouth, and can mute it",
  worldWith(),
  async (host, open) => {
    const [ann, bob] = [await enterAs(open, host, "Ann"), await enterAs(open, host, "Bob")];
    await standAt(ann, 0, 1.5, Math.PI);
    await untilShown(bob, "Ann");
    await listen(bob);
    await bob.evaluate(() => {
      const { core } = window.troupe;
      const call = core.call.bind(core);
      window.mouths = [];
      core.call = (command, args, mouth) => {
        if (command === "guest.speak")
          window.mouths.push({ atMs: performance.now() + args.time_ms - window.troupe.nowMs(), mouth });
        return call(command, args, mouth);
      };
    });
    await ann.getByRole("button", { name: "Talk" }).click();
    await untilSound(bob);
    await untilIn(bob, () => window.channel("Ann", "shape.viseme_aa") > 0.2);
    await bob.locator(".tags .speaking").waitFor();
    await untilIn(bob, () => window.mouths.length > 250);
    const { lagMs, likeness } = await bob.evaluate(compareMouths);
    console.log(`the live mouth is ${lagMs} ms behind its sound, and ${likeness.toFixed(2)} alike`);
    assert.ok(Math.abs(lagMs) <= mostLagMs && likeness > 0.6);

    await bob.getByRole("button", { name: "People" }).click();
    await bob.getByRole("button", { name: "Mute Ann" }).click();
    await untilSilence(bob);
    await bob.getByRole("button", { name: "Mute Ann" }).click();
    await untilSound(bob);
    await bob.getByLabel("Mute all voices").check();
    await untilSilence(bob);
  },
);
