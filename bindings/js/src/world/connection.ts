import { type Clock, localTime } from "./clock.js";
import { type Bundle, Codec } from "./codec.js";
import { messageOf, type Parting } from "./errors.js";
import { messages, mostFrameBytes, readMessage, type ServerMessage, type WorldMessage } from "./protocol.js";
import type { Welcome } from "./types.js";
import { joined, Reader, Writer } from "./wire.js";

export interface Listener {
  welcomed(welcome: Welcome, codec: Codec): void;
  heardOfNodes(urls: string[]): void;
  /** Whether there is somewhere else to go, which is a reason to give up sooner. */
  hasOtherNodes(): boolean;
  /** Never a part of a critical section. */
  heard(messages: WorldMessage[]): void;
  /** Once, and last. */
  ended(code: Parting, reason: string): void;
}

/** Of a frame with several messages. No world allows any worker less. */
const mostSharedBytes = 16 << 10;
const beatMs = 1000;
const pingEveryMs = 2000;
/** Beats are counted, and not time, so that a process that was suspended does not blame the world. */
const mostSilentBeats = { alone: 20, greeting: 3, welcomed: 6 };
const firstPings = 5;

/** One WebSocket, from its Hello to its end. */
export class Connection {
  private readonly beating = setInterval(() => this.beat(), beatMs);
  private readonly schemaParts: Uint8Array[] = [];
  private held: WorldMessage[] = [];
  private unsent = new Writer();
  private state: "greeting" | "welcomed" | "ended" = "greeting";
  private isInSection = false;
  private silentBeats = 0;
  private pongs = 0;
  private askedTimeAt = 0;

  constructor(
    private readonly socket: WebSocket,
    hello: Writer,
    private readonly clock: Clock,
    private readonly listener: Listener,
  ) {
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.askedTimeAt = localTime();
      this.send(hello);
    };
    socket.onmessage = ({ data }) => this.receive(new Uint8Array(data));
    socket.onerror = (event) => this.lose("message" in event ? String(event.message) : "");
    socket.onclose = ({ reason }) => this.lose(reason);
  }

  /** What is sent in one turn of the event loop shares a frame. */
  send(message: Writer): void {
    if (message.length > mostFrameBytes)
      throw new RangeError(`a message of ${message.length} bytes is over the limit of ${mostFrameBytes}`);
    if (this.unsent.length + message.length > mostSharedBytes) this.flush();
    if (this.unsent.length === 0) queueMicrotask(() => this.flush());
    this.unsent.raw(message.done());
  }

  end(code: Parting, reason: string): void {
    if (this.state === "ended") return;
    this.state = "ended";
    clearInterval(this.beating);
    this.flush();
    this.socket.close();
    this.listener.ended(code, reason);
  }

  private lose(detail: string): void {
    const what = this.state === "greeting" ? `could not reach ${this.socket.url}` : "the connection was lost";
    this.end("connectionLost", detail ? `${what}: ${detail}` : what);
  }

  private flush(): void {
    if (this.unsent.length === 0) return;
    if (this.socket.readyState === this.socket.OPEN) this.socket.send(this.unsent.done());
    this.unsent = new Writer();
  }

  private beat(): void {
    if (this.state === "ended") return;
    const most = mostSilentBeats[this.listener.hasOtherNodes() ? this.state : "alone"];
    if (++this.silentBeats >= most) this.lose("the world does not answer");
    else if (localTime() - this.askedTimeAt > (pingEveryMs - beatMs / 2) * 1000) this.ping();
  }

  private ping(): void {
    if (this.state !== "welcomed") return;
    this.askedTimeAt = localTime();
    this.send(messages.ping(this.askedTimeAt));
  }

  private receive(frame: Uint8Array): void {
    const receivedAt = localTime();
    this.silentBeats = 0;
    try {
      for (const from = new Reader(frame); !from.isEmpty && this.state !== "ended"; )
        this.take(readMessage(from), receivedAt);
      this.passOn();
    } catch (error) {
      this.end("badMessage", `the world's message makes no sense: ${messageOf(error)}`);
    }
    // A hidden tab's timers may run only once a minute, but its messages still arrive.
    if (receivedAt - this.askedTimeAt > 2 * pingEveryMs * 1000) this.ping();
  }

  private take(message: ServerMessage, receivedAt: number): void {
    switch (message.kind) {
      case "schemaPart":
        this.schemaParts.push(message.bytes);
        break;
      case "welcome": {
        const bundle: Bundle = JSON.parse(new TextDecoder().decode(joined(this.schemaParts.splice(0))));
        const codec = new Codec(bundle);
        this.clock.take(this.askedTimeAt, message.time, receivedAt);
        this.state = "welcomed";
        this.ping();
        this.listener.welcomed(message.welcome, codec);
        break;
      }
      case "pong":
        this.clock.take(message.sentAt, message.time, receivedAt);
        if (++this.pongs < firstPings) this.ping();
        break;
      case "otherNodes":
        this.listener.heardOfNodes(message.urls);
        break;
      case "criticalSection":
        this.isInSection = message.isOpen;
        break;
      case "disconnect":
        this.passOn();
        this.end(message.code, message.reason);
        break;
      default:
        this.held.push(message);
    }
  }

  private passOn(): void {
    if (this.state !== "welcomed" || this.isInSection || this.held.length === 0) return;
    const whole = this.held;
    this.held = [];
    this.listener.heard(whole);
  }
}
