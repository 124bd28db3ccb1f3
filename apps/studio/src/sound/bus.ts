import type { Output } from "./output";

/** Long enough that a cut makes no click. */
const fadeS = 0.005;

interface Stretch {
  fromS?: number;
  /** It is cut off here with no fade, so that what starts at this very time follows without a gap or an overlap. */
  toS?: number;
  rate?: number;
}

/** Sources that share a volume, and end together. Times are the audio context's. */
export class Bus {
  readonly context: AudioContext;
  readonly input: GainNode;
  endsAtS = Number.POSITIVE_INFINITY;
  /** Each with the time at which it stops. */
  private readonly sources = new Map<AudioScheduledSourceNode, number>();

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
  play(buffer: AudioBuffer, originS: number, stretch: Stretch = {}): void {
    const { fromS = originS, toS = Number.POSITIVE_INFINITY, rate = 1 } = stretch;
    const atS = Math.max(fromS, this.context.currentTime);
    if (atS >= Math.min(originS + buffer.duration / rate, toS, this.endsAtS) || this.volume === 0) return;
    const source = new AudioBufferSourceNode(this.context, { buffer, playbackRate: rate });
    source.connect(this.input);
    source.start(atS, Math.max(atS - originS, 0) * rate);
    this.stopAt(source, Math.min(toS, this.endsAtS + 2 * fadeS));
  }

  /** Takes a source that has been started, and stops it at `untilS` or the bus's end. */
  hold(source: AudioScheduledSourceNode, untilS: number): void {
    this.stopAt(source, Math.min(untilS, this.endsAtS) + 2 * fadeS);
  }

  end(atS = 0): void {
    const endS = Math.max(atS, this.context.currentTime);
    if (endS >= this.endsAtS) return;
    this.endsAtS = endS;
    this.input.gain.cancelScheduledValues(endS);
    this.input.gain.setTargetAtTime(0, endS, fadeS / 3);
    for (const [source, stopS] of this.sources) this.stopAt(source, Math.min(stopS, endS + 2 * fadeS));
  }

  private stopAt(source: AudioScheduledSourceNode, stopS: number): void {
    if (Number.isFinite(stopS)) source.stop(stopS);
    this.sources.set(source, stopS);
    source.onended = () => this.sources.delete(source);
  }
}
