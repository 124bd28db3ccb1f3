import { themeColour } from "../app/layout";
import type { Length } from "../core/time";
import type { ClipEntry, Clips } from "./clips";

interface Trace {
  is_touch: boolean;
  values: number[];
}

interface Opened {
  length_ms: Length;
  shown_ms: number;
  /** Null if the core draws it. */
  traces: Trace[] | null;
}

const frameMs = 66;
/** A row that is only scrolled past is never opened. */
const settleMs = 120;
const restMs = 700;
const curveColours = ["--kind-curve", "--kind-emote", "--kind-motor", "--kind-event"];

let lastId = 0;

function pause(ms: number): Promise<void> {
  return new Promise((resume) => setTimeout(() => requestAnimationFrame(() => resume()), ms));
}

/** Touch as an envelope about the middle, and anything else as a line. What has played is the brighter. */
function drawTraces(context: CanvasRenderingContext2D, traces: Trace[], progress: number): void {
  const { width, height } = context.canvas;
  const reach = height * 0.38;
  context.clearRect(0, 0, width, height);
  for (const [index, { is_touch, values }] of traces.entries()) {
    const step = width / values.length;
    const scale = reach / (is_touch ? 1 : Math.max(...values.map(Math.abs), Number.EPSILON));
    context.fillStyle = themeColour(is_touch ? "--kind-touch" : (curveColours[index] ?? "--muted"));
    for (const [column, value] of values.entries()) {
      const rise = value * scale;
      const before = (values[column - 1] ?? value) * scale;
      context.globalAlpha = column < progress * values.length ? 1 : 0.35;
      if (is_touch) context.fillRect(column * step, height / 2 - rise - 0.5, step, 2 * rise + 1);
      else
        context.fillRect(
          column * step,
          height / 2 - Math.max(rise, before) - 1,
          step,
          Math.abs(rise - before) + 2,
        );
    }
  }
}

/** Plays a clip round and round on `canvas`, until `signal` aborts. With reduced motion, it shows one moment. */
export async function playThumbnail(
  clips: Clips,
  { path, name }: ClipEntry,
  canvas: HTMLCanvasElement,
  signal: AbortSignal,
  onOpen: (length: Length) => void,
): Promise<void> {
  const { backstage } = clips;
  const context = canvas.getContext("2d");
  await pause(settleMs);
  if (!context || signal.aborted) return;
  const id = ++lastId;
  const bytes = await clips.bytesOf(path);
  await backstage.request("assets.find", { path });
  if (signal.aborted) return;
  const { length_ms, shown_ms, traces } = (
    await backstage.request<Opened>("preview.open", { id, path, clip: name }, bytes)
  ).value;
  onOpen(length_ms);

  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const startMs = performance.now();
  try {
    while (!signal.aborted) {
      const time_ms = isStill ? shown_ms / 2 : (performance.now() - startMs) % (shown_ms + restMs);
      if (traces) {
        drawTraces(context, traces, time_ms / shown_ms);
      } else {
        const drawn = await backstage.request<{ width: number; height: number }>("preview.draw", {
          id,
          time_ms,
        });
        context.putImageData(
          new ImageData(new Uint8ClampedArray(drawn.bytes.buffer), drawn.value.width),
          0,
          0,
        );
      }
      if (isStill) break;
      await pause(frameMs);
    }
  } finally {
    await backstage.request("preview.close", { id });
  }
}
