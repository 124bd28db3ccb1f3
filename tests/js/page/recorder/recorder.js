// Uses the package with no bundler, and records a voice's sound and mouth against the audio clock.

import { Troupe } from "./node_modules/troupe/index.js";
import * as speech from "./node_modules/troupe/speech/index.js";

class Recorder {
  blocks = [];
  mouths = [];

  static async start(options) {
    const context = new AudioContext({ sampleRate: 48_000, ...options });
    await context.audioWorklet.addModule("tap.js");
    return new Recorder(context);
  }

  constructor(context) {
    this.context = context;
    this.destination = new GainNode(context);
    const tap = new AudioWorkletNode(context, "tap", { numberOfOutputs: 0 });
    tap.port.onmessage = ({ data }) => this.blocks.push(data);
    this.destination.connect(tap);
    this.destination.connect(context.destination);
  }

  /** The time that is at the speakers, by the browser's last report. */
  get heard() {
    const { contextTime, performanceTime } = this.context.getOutputTimestamp();
    return Math.min(contextTime + (performance.now() - performanceTime) / 1000, this.context.currentTime);
  }

  /** Notes the mouth about every 4 ms, unless the page was held up while it looked. */
  watch(voice, also = () => ({})) {
    setInterval(() => {
      const seconds = this.heard;
      const seen = { seconds, weights: voice.mouth.weights, ...also() };
      if (Math.abs(this.heard - seconds) < 0.003) this.mouths.push(seen);
    }, 4);
  }

  async wait(seconds) {
    const end = this.context.currentTime + seconds;
    while (this.context.currentTime < end) await new Promise((resume) => setTimeout(resume, 2));
  }

  async finish() {
    await this.wait(0.3 + this.context.outputLatency);
    const sound = new Int16Array(this.blocks.at(-1).frame + 128);
    for (const { frame, block } of this.blocks)
      sound.set(
        block.map((sample) => 32767 * sample),
        frame,
      );
    const latency = this.context.currentTime - this.heard;
    await this.context.close();
    const text = Array.from(new Uint8Array(sound.buffer), (byte) => String.fromCharCode(byte)).join("");
    return { sound: btoa(text), mouths: this.mouths, latency };
  }
}

Object.assign(globalThis, { Recorder, Troupe, ...speech });

if (location.search === "?early") {
  globalThis.early = await SpeechPlayer.create(new AudioContext());
  const pcm = await (await fetch("voice.pcm")).arrayBuffer();
  for (let i = 0; i < 20; i++) early.push(pcm, 24_000);
  console.info("ready");
}
