// Posts each block of its input, with the frame at which it is played.

registerProcessor(
  "tap",
  class extends AudioWorkletProcessor {
    process([[block]]) {
      // Chromium now and then fails to move currentFrame on for a block.
      this.frame = Math.max(currentFrame, this.frame + 128 || 0);
      if (block) this.port.postMessage({ frame: this.frame, block });
      return true;
    }
  },
);
