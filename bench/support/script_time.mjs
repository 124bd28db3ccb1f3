const scriptEvents = new Set([
  "EventDispatch",
  "FireAnimationFrame",
  "FunctionCall",
  "RunMicrotasks",
  "TimerFire",
]);

/**
 * The page's script while `act` runs: handlers, animation frames, timers and React, with all that they call.
 * Chromium gives a page at most one event of `inputType` a frame, so each of those begins an entry.
 */
export async function scriptPerFrame(page, inputType, act) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["devtools.timeline", "v8.execute"] });
  await act();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const isInput = ({ name, args }) => name === "EventDispatch" && args.data.type === inputType;
  const { pid, tid } = traceEvents.find(isInput);
  const events = traceEvents
    .filter(
      (event) => event.pid === pid && event.tid === tid && event.ph === "X" && scriptEvents.has(event.name),
    )
    .sort((a, b) => a.ts - b.ts || b.dur - a.dur);
  const frames = [];
  let countedUntil = 0;
  for (const event of events) {
    if (event.ts < countedUntil) continue; // It lies inside another.
    countedUntil = event.ts + event.dur;
    if (isInput(event)) frames.push({ cpuMs: 0, elapsedMs: 0 });
    const frame = frames.at(-1);
    if (!frame) continue;
    frame.cpuMs += (event.tdur ?? event.dur) / 1000;
    frame.elapsedMs += event.dur / 1000;
  }
  return frames;
}
