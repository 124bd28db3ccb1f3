import type { Output } from "./output";

/** Long enough that a cut makes no click. */
const fadeS = 0.005;

/** Sources that share a volume, and end together. Times are the audio context's. */
export class Bus {
  readonly context: AudioContext;
  readonly input: GainNode;
  endsAtS = Number.POSITIVE_INFINITY;
  private readonly sources = new Set<AudioScheduledSourceNode>();

  constructor(
    output: Pick<Output, "context" | "master">,
    private readonly volume: number,
    startsAtS = 0,
  ) {
    this.context = output.context;
    this.input = new GainNode(this.context, { gain: startsAtS > 0 ? 0 : volume });
    if (startsAtS > 0) this.input.gain.setTargetAtTime(volume, startsAtS, fadeS / 3);
    this.input.connect(output.master);
  }

  /** Plays what is still to come of a buffer whose start falls at `originS`. */
  play(buffer: AudioBuffer, originS: number, fromS = originS, rate = 1): void {
    const atS = Math.max(fromS, this.context.currentTime);
    if (atS >= Math.min(originS + buffer.duration / rate, this.endsAtS) || this.volume === 0) return;
    const source = new AudioBufferSourceNode(this.context, { buffer, playbackRate: rate });
    source.connect(this.input);
    source.start(atS, Math.max(atS - originS, 0) * rate);
    this.hold(source, this.endsAtS);
  }

  /** Takes a source that has been started, and stops it at `untilS` or the bus's end. */
  hold(source: AudioScheduledSourceNode, untilS: number): void {
    const stopS = Math.min(untilS, this.endsAtS);
    if (Number.isFinite(stopS)) source.stop(stopS + 2 * fadeS);
    this.sources.add(source);
    source.onended = () => this.sources.delete(source);
  }

  end(atS = 0): void {
    const endS = Math.max(atS, this.context.currentTime);
    if (endS >= this.endsAtS) return;
    this.endsAtS = endS;
    this.input.gain.cancelScheduledValues(endS);
    this.input.gain.setTargetAtTime(0, endS, fadeS / 3);
    for (const source of this.sources) source.stop(endS + 2 * fadeS);
  }
}
