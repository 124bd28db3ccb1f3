import { heardTime } from "troupe-js/speech/clock";

/** The page's one audio context. A browser lets it run only after a click or a key, so it is made when first used. */
export class Output {
  private made?: { context: AudioContext; master: GainNode };
  private tap?: MediaStreamAudioDestinationNode;

  constructor(private readonly options: AudioContextOptions = {}) {}

  get context(): AudioContext {
    return this.graph.context;
  }

  /** Whatever is connected to this is heard. */
  get master(): AudioNode {
    return this.graph.master;
  }

  /** The context's time that is leaving the speakers now. */
  heardS(): number {
    return heardTime(this.context);
  }

  /** Resolves to false if the browser will not start the sound. */
  async wake(): Promise<boolean> {
    const patienceMs = 10_000;
    const { context } = this;
    if (context.state === "running") return true;
    await Promise.race([context.resume(), new Promise((timeUp) => setTimeout(timeUp, patienceMs))]);
    return context.state !== "suspended";
  }

  /** A copy of all that is heard. Its track may be stopped. */
  stream(): MediaStream {
    if (!this.tap) {
      this.tap = new MediaStreamAudioDestinationNode(this.context);
      this.master.connect(this.tap);
      // A recorder waits for samples, and a node with nothing playing into it gives none.
      const silence = new ConstantSourceNode(this.context, { offset: 0 });
      silence.connect(this.tap);
      silence.start();
    }
    void this.wake();
    return this.tap.stream.clone();
  }

  private get graph(): { context: AudioContext; master: GainNode } {
    if (!this.made) {
      const context = new AudioContext(this.options);
      this.made = { context, master: new GainNode(context) };
      this.made.master.connect(context.destination);
    }
    return this.made;
  }
}
