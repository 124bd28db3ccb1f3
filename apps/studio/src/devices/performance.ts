import type { Diagnostic } from "../core/diagnostic";
import { ServerGone } from "../files/server";

/** What the server is to play. Times count repeats. */
export interface Order {
  devices: string[];
  /** The text of a `.troupe` file, which need not have been saved at `path`. */
  score: string;
  path: string;
  timeline: string;
  /** Likewise for a `.character`. */
  sheet: string;
  character: string;
  from_ms: number;
  loops_from_ms: number | null;
}

type Message =
  | { type: "ping" }
  | { type: "start"; now_ms: number; in_ms: number; report: Diagnostic[] }
  | { type: "end"; report: Diagnostic[] };

export interface Listener {
  /** The devices are ready, and are seen to begin in `inMs`. */
  started(inMs: number, report: Diagnostic[]): void;
  /** It may never have started. */
  ended(report: Diagnostic[]): void;
  /** In place of `ended`, once devices that had started have been told to stop. */
  stopped(report: Diagnostic[]): void;
}

/** Any longer, and the two clocks are more likely apart than the message late. */
const longestDelayMs = 2000;

function delaySince(serverMs: number): number {
  const delayMs = Date.now() - serverMs;
  return delayMs > 0 && delayMs < longestDelayMs ? delayMs : 0;
}

/**
 * Has the server play on its devices until `stop`. The playing lasts no longer than its socket, and so no longer than
 * the page.
 */
export function perform(order: Order, stop: AbortSignal, listener: Listener): void {
  const socket = new WebSocket(new URL("api/play", location.href).href.replace(/^http/, "ws"));
  socket.binaryType = "arraybuffer";
  const send = (message: object | string): void =>
    socket.send(new TextEncoder().encode(JSON.stringify(message)));
  let hasStarted = false;
  socket.addEventListener("message", ({ data }: MessageEvent<ArrayBuffer>) => {
    const message: Message = JSON.parse(new TextDecoder().decode(data));
    if (stop.aborted) {
      if (hasStarted && message.type === "end") listener.stopped(message.report);
    } else if (message.type === "start") {
      hasStarted = true;
      listener.started(message.in_ms - delaySince(message.now_ms), message.report);
    } else if (message.type === "end") listener.ended(message.report);
    else send({});
  });
  socket.addEventListener("close", () => listener.ended([new ServerGone().diagnostic]), { signal: stop });
  // A browser counts it as an error to close one that is still opening.
  socket.addEventListener("open", () => (stop.aborted ? socket.close() : send(order)));
  stop.addEventListener("abort", () => socket.readyState === WebSocket.OPEN && send("stop"));
}
