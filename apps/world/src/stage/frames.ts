const slowFrameMs = 30;
const restShare = 0.5;
const longestRestMs = 100;

/**
 * Calls `draw` for each frame, with the seconds since the last. It rests after a slow one, or the world's messages would
 * always wait behind a frame, and its clock would be misread by half of one.
 */
export function eachFrame(draw: (elapsedS: number) => void): void {
  let lastMs = performance.now();
  const frame = (): void => {
    const startMs = performance.now();
    // This runs once the browser has taken the picture, which is where the time goes if it has no GPU.
    setTimeout(() => {
      const tookMs = performance.now() - startMs;
      if (tookMs < slowFrameMs) requestAnimationFrame(frame);
      else setTimeout(() => requestAnimationFrame(frame), Math.min(tookMs * restShare, longestRestMs));
    });
    const elapsedS = (startMs - lastMs) / 1000;
    lastMs = startMs;
    draw(elapsedS);
  };
  requestAnimationFrame(frame);
}
