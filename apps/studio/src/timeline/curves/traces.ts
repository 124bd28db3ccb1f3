import type { Core } from "../../core/core";
import type { TimeAxis } from "../axis";
import type { Scope } from "../edits";

/** A point in sight. src/studio/editing/graph_trace.hpp makes these. */
export interface Dot {
  /** Among the lines that are shown. */
  line: number;
  index: number;
  x: number;
  value: number;
  isSelected: boolean;
}

export interface Trace {
  /** Pairs of x and value. */
  corners: Float32Array;
  dots: Dot[];
  /** Nothing joins its points. */
  isScattered: boolean;
}

/** One of the two Bézier handles of the way from the point `index` to the next. */
export interface Handle {
  line: number;
  index: number;
  side: number;
  time_ms: number;
  value: number;
  anchor_ms: number;
  anchor_value: number;
}

export interface Drawing {
  traces: Trace[];
  handles: Handle[];
}

interface Reply {
  lines: { corners: number; dots: number; is_scattered: boolean }[];
  handles: Handle[];
}

export function readDrawing(core: Core, scope: Scope, axis: TimeAxis): Drawing {
  const { value, bytes } = core.request<Reply>("graph.draw", { ...scope, ...axis.window });
  const floats = new Float32Array(bytes.buffer);
  let at = 0;
  const next = (): number => floats[at++] ?? 0;
  const traces = value.lines.map(({ corners, dots, is_scattered }, line) => {
    at += 2 * corners;
    return {
      corners: floats.subarray(at - 2 * corners, at),
      dots: Array.from({ length: dots }, () => ({
        line,
        index: next(),
        x: next(),
        value: next(),
        isSelected: next() > 0,
      })),
      isScattered: is_scattered,
    };
  });
  return { traces, handles: value.handles };
}

/** NaN where the line does not reach. */
export function valueAt({ corners }: Trace, x: number): number {
  for (let at = 2; at < corners.length; at += 2) {
    const [x0 = 0, value0 = 0, x1 = 0, value1 = 0] = corners.subarray(at - 2, at + 2);
    if (x0 <= x && x < x1) return value0 + ((value1 - value0) * (x - x0)) / (x1 - x0);
  }
  return Number.NaN;
}
