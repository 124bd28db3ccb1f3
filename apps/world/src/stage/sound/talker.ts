import type { Core } from "studio/core/core";
import { Fault } from "studio/core/diagnostic";
import type { Format } from "studio/sound/tape";
import { Store } from "studio/ui/store";
import { Microphone } from "studio/voice/microphone";
import { type Speech, speechFormat, speechS } from "../components";

const bitsPerSecond = 24_000;
const packetsPerUpdate = 2;
/** What has piled up in a stall must still fit a guest's 2 KiB of events. */
const mostPacketsPerUpdate = 8;

export interface Audience {
  /** As soon as it is known, for the guest's own avatar. */
  mouth(mouth: Uint8Array): void;
  say(speech: Speech[]): void;
  fail(error: unknown): void;
}

/** One opening of the microphone: pairs each Opus packet with its mouth, whichever is ready first. */
class Utterance {
  private readonly packets: Uint8Array[] = [];
  private readonly mouths: Uint8Array[] = [];
  private readonly encoder: AudioEncoder;
  private framesHeard = 0;
  private nextIndex = 0;

  constructor(
    private readonly core: Core,
    private readonly format: Format,
    private readonly audience: Audience,
  ) {
    core.call("lips.begin", format);
    this.encoder = new AudioEncoder({
      output: (chunk) => {
        const packet = new Uint8Array(chunk.byteLength);
        chunk.copyTo(packet);
        this.packets.push(packet);
        this.flush();
      },
      error: (error) => audience.fail(error),
    });
    const opus = { frameDuration: 1e6 * speechS };
    this.encoder.configure({ ...speechFormat, sampleRate: format.rate_hz, bitrate: bitsPerSecond, opus });
  }

  hear(samples: Float32Array): void {
    const { value: count, bytes } = this.core.request<number>("lips.hear", {}, samples);
    for (let at = 0; at < bytes.length; at += bytes.length / count) {
      const mouth = bytes.subarray(at, at + bytes.length / count);
      this.mouths.push(mouth);
      this.audience.mouth(mouth);
    }
    const sound = new AudioData({
      format: "f32",
      sampleRate: this.format.rate_hz,
      numberOfChannels: 1,
      numberOfFrames: samples.length,
      timestamp: (1e6 * this.framesHeard) / this.format.rate_hz,
      data: samples.slice(),
    });
    this.framesHeard += samples.length;
    this.encoder.encode(sound);
    sound.close();
  }

  close(): void {
    if (this.encoder.state !== "closed") this.encoder.close();
  }

  private flush(): void {
    const count = Math.min(this.packets.length, this.mouths.length, mostPacketsPerUpdate);
    if (count < packetsPerUpdate) return;
    const mouths = this.mouths.splice(0, count);
    this.audience.say(
      this.packets
        .splice(0, count)
        .map((opus, i) => ({ index: this.nextIndex++, opus, mouth: mouths[i] ?? new Uint8Array() })),
    );
    this.flush();
  }
}

/** The guest's own voice. */
export class Talker {
  /** Null while it is off. */
  readonly microphone = new Store<Microphone | null>(null);
  private utterance?: Utterance;
  /** It rises at each change of mind, so that a microphone that opens too late is closed again. */
  private turn = 0;

  constructor(
    private readonly core: Core,
    private readonly audience: Audience,
  ) {}

  async start(): Promise<void> {
    const turn = ++this.turn;
    const fail = (error: unknown): void => {
      this.stop();
      this.audience.fail(error);
    };
    const hear = (samples: Float32Array, format: Format): void => {
      this.utterance ??= new Utterance(this.core, format, { ...this.audience, fail });
      this.utterance.hear(samples);
    };
    try {
      if (isSecureContext && !("AudioEncoder" in window))
        throw new Fault({
          cause: "this browser cannot encode a voice",
          remedy: "use one that has WebCodecs",
        });
      const lost = (): void => fail(new Fault({ cause: "the microphone has gone" }));
      const microphone = await Microphone.open({ hear, lost }, { isCall: true });
      if (turn === this.turn) this.microphone.set(microphone);
      else microphone.close();
    } catch (error) {
      fail(error);
    }
  }

  stop(): void {
    this.turn++;
    this.microphone.get()?.close();
    this.microphone.set(null);
    this.utterance?.close();
    this.utterance = undefined;
  }
}
