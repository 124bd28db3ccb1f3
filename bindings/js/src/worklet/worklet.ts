// The audio thread's program, which is bundled into assets/worklet.js.

import { Ear } from "../core/ear.js";
import { functionsOf } from "../core/functions.js";
import type { Mouth } from "../core/mouth.js";
import { DelayLine } from "./delayLine.js";
import { type Order, processorNames, type Report, type Run, type Settings } from "./messages.js";
import { Tape } from "./tape.js";

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new (options: Options) => Listener): void;
declare const sampleRate: number;
declare const currentTime: number;

interface Options {
  processorOptions: Settings;
}

/** After this much pure silence the network rests, until there is sound. */
const patienceSeconds = 1.5;
const interruptionSeconds = 0.008;

/** Reports the mouth for its input. Each frame bears the time at which its sound is played. */
class Listener extends AudioWorkletProcessor {
  protected readonly settings: Settings;
  protected isOpen = true;
  private readonly ear: Ear;
  private readonly nothing = new Float32Array(128);
  private readonly mouths: Mouth[] = [];
  private heardSamples = 0;
  private silentSeconds = patienceSeconds;

  constructor({ processorOptions }: Options) {
    super();
    this.settings = processorOptions;
    const api = functionsOf(new WebAssembly.Instance(processorOptions.module));
    this.ear = new Ear(api, api.troupe_lip_sync_new(sampleRate, 1, 0));
    this.port.onmessage = ({ data }: MessageEvent<Order>) => this.obey(data);
  }

  process(inputs: Float32Array[][], _outputs: Float32Array[][]): boolean {
    this.hear(inputs[0]?.[0] ?? this.nothing);
    return this.isOpen;
  }

  protected obey(order: Order): void {
    if (order.kind === "close") this.isOpen = false;
  }

  protected report(report: Report): void {
    this.port.postMessage(report);
  }

  /** It never rests during speech, since its reports are also what wakes a hidden page. */
  protected hear(block: Float32Array, isSpeech = false): void {
    this.silentSeconds = isSpeech || block.some(Boolean) ? 0 : this.silentSeconds + block.length / sampleRate;
    if (this.silentSeconds > patienceSeconds) return;
    const origin = currentTime + this.settings.delaySeconds - this.heardSamples / sampleRate;
    this.heardSamples += block.length;
    this.ear.hear(block, this.mouths);
    if (this.mouths.length === 0) return;
    const mouths = this.mouths
      .splice(0)
      .map((mouth) => ({ ...mouth, timeSeconds: origin + mouth.timeSeconds }));
    this.report({ kind: "mouths", mouths });
  }
}

/** Plays pushed speech. It listens to its own sound, gaps included, before that is played, so the two cannot part. */
class Player extends Listener {
  private readonly tape = new Tape(sampleRate);
  private readonly delay = new DelayLine(Math.round(this.settings.delaySeconds * sampleRate));
  private waitedSeconds = 0;
  private run?: Run;

  override process(_inputs: Float32Array[][], outputs: Float32Array[][]): boolean {
    const block = outputs[0]?.[0];
    if (!block) return this.isOpen;
    const { tape } = this;
    const playedAt = currentTime + this.settings.delaySeconds;
    if (!tape.isRolling && !tape.isEmpty) this.wait(block.length / sampleRate, playedAt);
    const rolled = tape.read(block);
    if (this.run && !tape.isRolling) {
      const endSeconds = playedAt + rolled / sampleRate;
      this.report({ kind: "run", run: { ...this.run, endSeconds, toPosition: tape.position } });
      this.run = undefined;
    }
    this.hear(block, rolled > 0);
    this.delay.pass(block);
    return this.isOpen;
  }

  protected override obey(order: Order): void {
    super.obey(order);
    if (order.kind === "push") this.tape.add(order);
    if (order.kind !== "interrupt") return;
    this.tape.clear(order.position);
    this.delay.fadeOut(interruptionSeconds * sampleRate);
    this.run = undefined;
    this.waitedSeconds = 0;
  }

  private wait(seconds: number, startSeconds: number): void {
    this.waitedSeconds += seconds;
    if (this.waitedSeconds < this.settings.bufferSeconds) return;
    this.waitedSeconds = 0;
    this.tape.isRolling = true;
    const never = Number.POSITIVE_INFINITY;
    this.run = { startSeconds, endSeconds: never, fromPosition: this.tape.position, toPosition: never };
    this.report({ kind: "run", run: this.run });
  }
}

registerProcessor(processorNames.listener, Listener);
registerProcessor(processorNames.player, Player);
