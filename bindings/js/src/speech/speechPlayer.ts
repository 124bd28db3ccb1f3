import { checkedEmote, type EmoteOptions } from "../core/actor.js";
import { TroupeError, within } from "../core/errors.js";
import { type Mouth, mouthSeconds } from "../core/mouth.js";
import { floatsOf, type Samples, sampleRate } from "../core/samples.js";
import { processorNames, type Report, type Settings } from "../worklet/messages.js";
import { Playback } from "./playback.js";
import { setUp } from "./setUp.js";
import { Voice } from "./voice.js";

/** One channel of sound. Plain bytes are 16-bit little-endian samples, and may be divided anywhere. */
export type Pcm = Samples | Uint8Array | ArrayBuffer;

export interface SpeechPlayerOptions {
  /** Where to play the sound. By default the context's speakers. */
  destination?: AudioNode;
  /** How long to gather speech before starting, and again after running dry. By default 0.03. */
  bufferSeconds?: number;
}

export interface TimedEmoteOptions extends EmoteOptions {
  /** From the start of the utterance, not counting gaps. By default the end of what has been pushed. */
  atSeconds?: number;
}

/** All that is pushed until an `end` or an `interrupt`. */
interface Utterance {
  fromPosition: number;
  emotes: { position: number; name: string; options: EmoteOptions }[];
}

interface EndedUtterance extends Utterance {
  toPosition: number;
  settle(wasHeard: boolean): void;
}

/** The mouth is shut at this distance from any speech. */
const closingSeconds = 0.025;

/** Plays speech that arrives in pieces, as from a voice agent, with its mouth in step. */
export class SpeechPlayer extends Voice {
  private readonly playback = new Playback();
  /** Those that are not yet heard to their end, oldest first. */
  private readonly ended: EndedUtterance[] = [];
  private open: Utterance = { fromPosition: 0, emotes: [] };
  /** The first half of a sample. */
  private oddByte = new Uint8Array();

  private constructor(context: AudioContext, settings: Settings, destination: AudioNode) {
    const player = new AudioWorkletNode(context, processorNames.player, {
      numberOfInputs: 0,
      outputChannelCount: [1],
      processorOptions: settings,
    });
    super(context, player);
    player.connect(destination);
  }

  static async create(context: AudioContext, options: SpeechPlayerOptions = {}): Promise<SpeechPlayer> {
    const bufferSeconds = within(options.bufferSeconds ?? 0.03, "bufferSeconds", 0, 10);
    const settings = { ...(await setUp(context)), bufferSeconds };
    return new SpeechPlayer(context, settings, options.destination ?? context.destination);
  }

  /** How much of the present utterance has been heard, as for captions. */
  get heardSeconds(): number {
    const now = this.clock();
    this.catchUp(now);
    return this.heardAt(now);
  }

  /** Plays a copy of `pcm` after all that was pushed before. The rate may differ from one call to the next. */
  push(pcm: Pcm, rateHz: number): void {
    this.checkOpen();
    sampleRate(rateHz);
    const isBytes = pcm instanceof Uint8Array || pcm instanceof ArrayBuffer;
    const samples = floatsOf(
      isBytes ? this.samplesIn(pcm instanceof Uint8Array ? pcm : new Uint8Array(pcm)) : pcm,
    );
    if (samples.length === 0) return;
    this.playback.pushed += samples.length / rateHz;
    this.order({ kind: "push", samples, rateHz }, [samples.buffer]);
  }

  /** Has whoever follows this voice emote when a point of the utterance that is being pushed is heard. */
  emote(name: string, { atSeconds, ...options }: TimedEmoteOptions = {}): void {
    this.checkOpen();
    checkedEmote(options);
    for (const { actor } of this.followers) {
      if (!actor.emotes.includes(name))
        throw new TroupeError(`there is no emote "${name}"; try one of: ${actor.emotes.join(", ")}`);
    }
    const { emotes, fromPosition } = this.open;
    const position =
      atSeconds === undefined ? this.playback.pushed : fromPosition + within(atSeconds, "atSeconds", 0);
    emotes.push({ position, name, options });
    emotes.sort((a, b) => a.position - b.position);
  }

  /** Ends the utterance. Gives true once it has all been heard, or false if it is interrupted. */
  end(): Promise<boolean> {
    return new Promise((settle) => {
      if (this.isDisposed) return settle(false);
      this.ended.push({ ...this.open, toPosition: this.playback.pushed, settle });
      this.begin();
      this.catchUp(this.clock());
    });
  }

  /** Falls silent and drops all that is queued. Returns how many seconds of the present utterance were played. */
  interrupt(): number {
    if (this.isDisposed) return 0;
    this.catchUp(this.clock());
    // What is on its way to the speakers cannot be called back.
    const { currentTime } = this.context;
    const heardSeconds = this.heardAt(currentTime);
    this.order({ kind: "interrupt", position: this.playback.pushed });
    this.playback.cutOff(currentTime);
    for (const { settle } of this.ended.splice(0)) settle(false);
    this.begin();
    return heardSeconds;
  }

  override dispose(): void {
    this.interrupt();
    super.dispose();
  }

  /** @internal */
  protected override receive(report: Report): void {
    if (report.kind === "run") this.playback.note(report.run);
    else super.receive(report);
  }

  /** @internal Left alone, a mouth would take its time over a sound that stops short. */
  protected override shown(mouth: Mouth): Mouth {
    const share = Math.max(
      1 - this.playback.silenceAt(mouth.timeSeconds + mouthSeconds / 2) / closingSeconds,
      0,
    );
    if (share === 1) return mouth;
    const weights = mouth.weights.map((weight) => weight * share);
    return { ...mouth, weights, viseme: share > 0 ? mouth.viseme : "sil", level: 0, emphasis: 0 };
  }

  /** @internal */
  protected override catchUp(now: number): void {
    super.catchUp(now);
    const position = this.playback.positionAt(now);
    for (let first = this.ended[0]; first && first.toPosition <= position; first = this.ended[0]) {
      this.ended.shift();
      this.fireEmotes(first, Number.POSITIVE_INFINITY);
      first.settle(true);
    }
    this.fireEmotes(this.ended[0] ?? this.open, position);
    this.playback.forgetBefore(now - 1);
  }

  private fireEmotes({ emotes }: Utterance, position: number): void {
    for (let next = emotes[0]; next && next.position < position; next = emotes[0]) {
      emotes.shift();
      for (const { actor } of this.followers) {
        if (actor.emotes.includes(next.name)) actor.emote(next.name, next.options);
      }
    }
  }

  private heardAt(seconds: number): number {
    const [first] = this.ended;
    const position = Math.min(this.playback.positionAt(seconds), first?.toPosition ?? this.playback.pushed);
    return Math.max(position - (first ?? this.open).fromPosition, 0);
  }

  private begin(): void {
    this.open = { fromPosition: this.playback.pushed, emotes: [] };
    this.oddByte = new Uint8Array();
  }

  private samplesIn(bytes: Uint8Array): Int16Array {
    const joined = new Uint8Array(this.oddByte.length + bytes.length);
    joined.set(this.oddByte);
    joined.set(bytes, this.oddByte.length);
    const samples = new Int16Array(joined.buffer, 0, joined.length >> 1);
    this.oddByte = joined.slice(samples.byteLength);
    return samples;
  }

  private checkOpen(): void {
    if (this.isDisposed)
      throw new TroupeError("this speech player has been disposed of, or its AudioContext closed");
  }
}
