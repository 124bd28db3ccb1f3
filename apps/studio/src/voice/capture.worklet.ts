// Runs on the audio thread, and posts the microphone's samples in blocks.

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;

/** About 20 ms. */
const blockFrames = 1024;

class Capture extends AudioWorkletProcessor {
  private readonly block = new Float32Array(blockFrames);
  private filled = 0;

  process(inputs: Float32Array[][]): boolean {
    const samples = inputs[0]?.[0];
    for (const sample of samples ?? []) {
      this.block[this.filled++] = sample;
      if (this.filled < blockFrames) continue;
      this.port.postMessage(this.block);
      this.filled = 0;
    }
    return true;
  }
}

registerProcessor("capture", Capture);

export {};
