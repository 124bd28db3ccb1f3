import type { ReactNode } from "react";
import { useStudio } from "../app/studio";
import type { Core } from "../core/core";
import { Fault } from "../core/diagnostic";
import { briefly } from "../core/time";
import { useStore } from "../ui/store";

/** Null in the middle of a gesture that breaks a rule, or if the effect has just gone. */
function plotOf(core: Core, effect: string): { lengthMs: number; values: Float32Array } | null {
  try {
    const { value, bytes } = core.request<number>("inspector.plot", { effect });
    return { lengthMs: value, values: new Float32Array(bytes.buffer) };
  } catch (error) {
    if (error instanceof Fault) return null;
    throw error;
  }
}

/** What one launch of an effect does over time. */
export function EffectPlot({ effect, colour }: { effect: string; colour: string }): ReactNode {
  const { core, editor } = useStudio();
  useStore(editor.revision);
  const plot = plotOf(core, effect);
  if (!plot?.values.some((value) => value !== 0)) return null;
  const { values, lengthMs } = plot;
  const low = Math.min(0, ...values);
  const high = Math.max(low < 0 ? 0 : 1, ...values);
  const y = (value: number): number => (high - value) / (high - low);
  const line = Array.from(values, (value, index) => `L${index},${y(value).toFixed(3)}`).join("");
  return (
    <figure className="effect-plot" style={{ color: `var(${colour})` }}>
      <svg
        viewBox={`0 0 ${values.length - 1} 1`}
        preserveAspectRatio="none"
        role="img"
        aria-label="The effect over time"
      >
        <path d={`M0,${y(0)}${line}V${y(0)}Z`} />
      </svg>
      <figcaption className="faint">{briefly(lengthMs)}</figcaption>
    </figure>
  );
}
