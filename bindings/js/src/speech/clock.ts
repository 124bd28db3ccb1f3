/** The context's time that is leaving the speakers now, which is behind `currentTime` by the output's latency. */
export function heardTime(context: AudioContext): number {
  const { contextTime, performanceTime } = context.getOutputTimestamp();
  if (!contextTime || !performanceTime) return context.currentTime - (context.outputLatency || 0);
  return Math.min(contextTime + (performance.now() - performanceTime) / 1000, context.currentTime);
}
