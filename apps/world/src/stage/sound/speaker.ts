import { Bus } from "studio/sound/bus";
import { type Speech, speechFormat, speechS } from "../components";
import type { Guest } from "../scene/guest";
import { type Ears, Source } from "./ears";
import { JitterBuffer } from "./jitter";

const frames = speechFormat.sampleRate * speechS;
const mostUndecoded = 50;
const largestPacketBytes = 1275;
/** After a packet that cannot be decoded. */
const restMs = 500;

/** Another guest's voice. Each packet's sound and mouth get one time, so they cannot part. */
export class Speaker {
  private readonly source: Source;
  private readonly bus: Bus;
  private readonly jitter = new JitterBuffer();
  private decoder?: AudioDecoder;
  private undecoded: Speech[] = [];
  private failedAtMs = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly ears: Ears,
    private readonly guest: Guest,
    reachM: number,
  ) {
    this.source = new Source(ears.output, reachM);
    this.bus = new Bus(this.source, 1);
  }

  hear(speech: Speech): void {
    const isPacket = speech.opus.length > 0 && speech.opus.length <= largestPacketBytes;
    if (!isPacket || this.undecoded.length >= mostUndecoded || performance.now() - this.failedAtMs < restMs)
      return;
    this.source.place(this.guest.eyes);
    this.decoder ??= this.openDecoder();
    this.undecoded.push(speech);
    this.decoder.decode(new EncodedAudioChunk({ type: "key", timestamp: 0, data: speech.opus }));
  }

  close(): void {
    this.source.close();
    if (this.decoder?.state === "configured") this.decoder.close();
  }

  private openDecoder(): AudioDecoder {
    const decoder = new AudioDecoder({
      output: (sound) => {
        const speech = this.undecoded.shift();
        if (speech && sound.numberOfFrames === frames) this.play(speech, sound);
        sound.close();
      },
      error: () => {
        this.decoder = undefined;
        this.undecoded = [];
        this.failedAtMs = performance.now();
      },
    });
    decoder.configure(speechFormat);
    return decoder;
  }

  private play(speech: Speech, sound: AudioData): void {
    const startS = this.jitter.place(speech, this.source.context.currentTime);
    if (startS === undefined) return;
    const buffer = new AudioBuffer({ length: frames, sampleRate: speechFormat.sampleRate });
    sound.copyTo(buffer.getChannelData(0), { planeIndex: 0, format: "f32-planar" });
    this.bus.play(buffer, startS);
    this.guest.speak(this.ears.worldTimeOf(startS), speech.mouth);
  }
}
