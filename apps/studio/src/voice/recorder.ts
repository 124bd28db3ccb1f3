import type { Bytes, Core } from "../core/core";
import { packed, Tape } from "../sound/tape";
import { Store } from "../ui/store";
import { Microphone } from "./microphone";

/** Blocks are joined into parts of about a second. */
const blocksInPart = 48;

/** Keeps all that a microphone hears. */
export class Recorder {
  readonly elapsedMs = new Store(0);
  private readonly parts: Blob[] = [];
  private blocks: Float32Array[] = [];

  private constructor(readonly microphone: Microphone) {}

  static async start(lost: () => void): Promise<Recorder> {
    let recorder: Recorder | undefined;
    recorder = new Recorder(await Microphone.open({ hear: (samples) => recorder?.keep(samples), lost }));
    return recorder;
  }

  /** Closes the microphone, and gives a WAV file. */
  async finish(core: Core): Promise<Bytes> {
    this.microphone.close();
    this.pack();
    const { format, frames, samples } = new Tape(this.microphone.format, new Blob(this.parts));
    const header = core.request("media.wav_header", { ...format, frames }).bytes;
    return new Uint8Array(await new Blob([header, samples]).arrayBuffer());
  }

  private keep(samples: Float32Array): void {
    if (this.blocks.push(samples) === blocksInPart) this.pack();
    this.elapsedMs.set(this.elapsedMs.get() + (1000 * samples.length) / this.microphone.format.rate_hz);
  }

  private pack(): void {
    this.parts.push(new Blob(this.blocks.map((block) => packed([block]))));
    this.blocks = [];
  }
}
