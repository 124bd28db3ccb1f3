import { TroupeError } from "../core/errors.js";
import { processorNames, type Settings } from "../worklet/messages.js";
import { setUp } from "./setUp.js";
import { Voice } from "./voice.js";

export interface LipSyncOptions {
  /**
   * Where to play the sound, held back so that the mouth is in step with it. Do not also connect the source there.
   * Without one nothing is played, as suits a microphone, and the mouth follows as soon as it can.
   */
  destination?: AudioNode;
}

/** Live lip sync for any Web Audio node or `MediaStream`. */
export class LipSync extends Voice {
  /** How long the sound is held back. */
  readonly delaySeconds: number;
  private readonly input: GainNode;
  private readonly delay?: DelayNode;
  private readonly sink?: HTMLAudioElement;

  private constructor(
    context: AudioContext,
    private readonly source: AudioNode,
    settings: Settings,
    destination?: AudioNode,
  ) {
    const listener = new AudioWorkletNode(context, processorNames.listener, {
      numberOfOutputs: 0,
      channelCount: 1,
      channelCountMode: "explicit",
      processorOptions: settings,
    });
    super(context, listener);
    this.delaySeconds = settings.delaySeconds;
    this.input = source.connect(new GainNode(context)) as GainNode;
    this.input.connect(listener);
    if (destination) {
      this.delay = new DelayNode(context, { delayTime: settings.delaySeconds });
      this.input.connect(this.delay).connect(destination);
    }
    if (source instanceof MediaStreamAudioSourceNode) {
      // Chromium gives Web Audio only silence from a WebRTC call, unless an element plays it too.
      this.sink = Object.assign(new Audio(), { muted: true, srcObject: source.mediaStream });
      this.sink.play().catch(() => undefined);
    }
  }

  static async create(
    context: AudioContext,
    source: AudioNode | MediaStream,
    { destination }: LipSyncOptions = {},
  ): Promise<LipSync> {
    const settings = await setUp(context);
    return new LipSync(context, nodeOf(context, source), settings, destination);
  }

  /** Leaves the source and its tracks as they were. */
  override dispose(): void {
    if (this.isDisposed) return;
    super.dispose();
    try {
      this.source.disconnect(this.input);
    } catch {
      // Its owner has disconnected it already.
    }
    this.input.disconnect();
    this.delay?.disconnect();
    if (this.sink) this.sink.srcObject = null;
  }

  /** @internal */
  protected override clock(): number {
    return this.delay ? super.clock() : this.context.currentTime + this.delaySeconds;
  }
}

function nodeOf(context: AudioContext, source: AudioNode | MediaStream): AudioNode {
  if (source instanceof MediaStream) {
    if (source.getAudioTracks().length === 0) throw new TroupeError("the MediaStream has no audio track");
    return context.createMediaStreamSource(source);
  }
  if (!(source instanceof AudioNode)) {
    throw new TypeError(
      "the source must be an AudioNode or a MediaStream; for an <audio>, use context.createMediaElementSource",
    );
  }
  if (source.context !== context) throw new TroupeError("the source belongs to another AudioContext");
  return source;
}
