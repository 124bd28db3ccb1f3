import "./traces.css";
import { type ReactNode, useEffect, useRef } from "react";
import { type Studio, useStudio } from "../app/studio";
import { useStore } from "../ui/store";
import { fillPeaks } from "./recording";

/** How far it shows on each side of the cursor. */
const reachMs = 1500;
const columnWidth = 2;

function paint(canvas: HTMLCanvasElement, { core, transport }: Studio): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  const context = canvas.getContext("2d");
  if (!context || width < columnWidth) return;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  context.scale(devicePixelRatio, devicePixelRatio);

  const columns = Math.floor(width / columnWidth);
  const peaks = new Float32Array(core.request("touch.traces", { reach_ms: reachMs, columns }).bytes.buffer);
  const { motors } = transport.device.get();
  const rowHeight = height / motors.length;
  context.fillStyle = getComputedStyle(canvas).color;
  for (let motor = 0; motor < motors.length; motor++) {
    const own = peaks.subarray(2 * columns * motor, 2 * columns * (motor + 1));
    fillPeaks(context, { x: 0, y: motor * rowHeight + 2, width, height: rowHeight - 4 }, own);
  }
}

function Plot({ motors }: { motors: string[] }): ReactNode {
  const studio = useStudio();
  const element = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = element.current;
    if (!canvas) return;
    let request = 0;
    const repaint = (): void => {
      request ||= requestAnimationFrame(() => {
        request = 0;
        paint(canvas, studio);
      });
    };
    const size = new ResizeObserver(repaint);
    size.observe(canvas);
    const theme = new MutationObserver(repaint);
    theme.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    const ends = [studio.transport.frame.subscribe(repaint), studio.transport.device.subscribe(repaint)];
    return () => {
      cancelAnimationFrame(request);
      size.disconnect();
      theme.disconnect();
      for (const end of ends) end();
    };
  }, [studio]);
  return (
    <figure className="traces" aria-label="What each actuator does around the cursor">
      <ul>
        {motors.map((motor) => (
          <li key={motor}>{motor}</li>
        ))}
      </ul>
      <div>
        <canvas ref={element} />
      </div>
    </figure>
  );
}

/** What a hand would feel of each of the device's actuators. It is nothing while the clip has no touch. */
export function Traces(): ReactNode {
  const { transport } = useStudio();
  const { motors } = useStore(transport.device);
  return useStore(transport.hasTouch) ? <Plot motors={motors} /> : null;
}
