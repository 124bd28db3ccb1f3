import { Clock } from "./clock.js";
import { Connection } from "./connection.js";
import { messageOf, type Parting, WorldError } from "./errors.js";
import { Itinerary } from "./itinerary.js";
import { webSocketClass } from "./platform.js";
import { messages, type WorldMessage } from "./protocol.js";
import { Session } from "./session.js";

export interface ClientOptions {
  /** From `troupe token`. A function is called for each connection and upload, so that it can give a fresh one. */
  token: string | (() => string | Promise<string>);
  /** Others' positions arrive exactly, and not at the world's precision. That takes several times the bytes. */
  exactPositions?: boolean;
}

interface Listener {
  began(session: Session): void;
  heard(messages: WorldMessage[], session: Session): void;
  ended(code: Parting, reason: string, willRetry: boolean): void;
}

/** From `open` to `close`, or to a parting that is final. */
interface Run {
  opened: Promise<void>;
  /** Settles `opened`. Undefined once it has. */
  settle?: (error?: WorldError) => void;
  connection?: Connection;
  retry?: ReturnType<typeof setTimeout>;
  itinerary: Itinerary;
}

const passing: ReadonlySet<Parting> = new Set(["connectionLost", "shutdown", "tooSlow", "full"]);
const firstPauseMs = 250;
const longestPauseMs = 10_000;

/** At random in the upper half, so that a world's workers do not all return at once. */
function pauseMs(failedRounds: number): number {
  return (Math.min(firstPauseMs * 2 ** failedRounds, longestPauseMs) * (1 + Math.random())) / 2;
}

/** Keeps a session with a world going, over one connection after another. */
export class Link {
  readonly clock = new Clock();
  session?: Session;
  /** Of the node that last welcomed this run, or else the one that was given. */
  address: string;
  private run?: Run;
  private readonly transfers = new Set<AbortController>();

  constructor(
    private readonly given: string,
    private readonly options: ClientOptions,
    private readonly listener: Listener,
  ) {
    this.address = given;
  }

  open(): Promise<void> {
    if (this.run) return this.run.opened;
    const run: Run = { opened: Promise.resolve(), itinerary: new Itinerary(this.given) };
    run.opened = new Promise((resolve, reject) => {
      run.settle = (error) => (error ? reject(error) : resolve());
    });
    this.run = run;
    void this.attempt(run);
    return run.opened;
  }

  close(): void {
    const reason = "the client was closed";
    if (this.run?.connection) this.run.connection.end("closed", reason);
    else if (this.run) this.ended(this.run, "closed", reason);
  }

  /** One that is under way when the session moves to another node begins again there, since a lost node may never fail it. */
  async transfer<Result>(action: (base: string, signal: AbortSignal) => Promise<Result>): Promise<Result> {
    for (;;) {
      const transfer = new AbortController();
      this.transfers.add(transfer);
      try {
        return await action(this.address, transfer.signal);
      } catch (error) {
        if (!transfer.signal.aborted) throw error;
      } finally {
        this.transfers.delete(transfer);
      }
    }
  }

  async token(): Promise<string> {
    const { token } = this.options;
    const given: unknown = typeof token === "function" ? await token() : token;
    if (typeof given !== "string") throw new TypeError("the token must be text; `troupe token` makes one");
    return given.trim();
  }

  private async attempt(run: Run): Promise<void> {
    try {
      const [Socket, token] = await Promise.all([webSocketClass(), this.token()]);
      if (run !== this.run) return;
      const hello = messages.hello(token, this.options.exactPositions ?? false);
      const { itinerary } = run;
      const socket = new Socket(`${itinerary.current.replace(/^http/, "ws")}world`);
      const connection = new Connection(socket, hello, this.clock, {
        heardOfNodes: (urls) => itinerary.learn(urls),
        hasOtherNodes: () => itinerary.hasOthers,
        welcomed: (welcome, codec) => this.began(run, new Session(connection, welcome, codec)),
        heard: (heard) => this.session && this.listener.heard(heard, this.session),
        ended: (code, reason) => this.ended(run, code, reason),
      });
      run.connection = connection;
    } catch (error) {
      if (run === this.run) this.ended(run, "connectionLost", messageOf(error));
    }
  }

  private began(run: Run, session: Session): void {
    this.session = session;
    run.itinerary.welcome();
    if (this.address !== run.itinerary.current) for (const transfer of this.transfers) transfer.abort();
    this.address = run.itinerary.current;
    run.settle?.();
    run.settle = undefined;
    this.listener.began(session);
  }

  private ended(run: Run, code: Parting, reason: string): void {
    this.session?.abandon(reason);
    this.session = undefined;
    run.connection = undefined;
    clearTimeout(run.retry);
    run.itinerary.moveOn();
    const { failedRounds } = run.itinerary;
    const willRetry = passing.has(code) && !(run.settle && failedRounds > 0);
    if (willRetry) {
      run.retry = setTimeout(() => this.attempt(run), pauseMs(failedRounds));
    } else {
      this.run = undefined;
      this.address = this.given;
    }
    if (!run.settle) this.listener.ended(code, reason, willRetry);
    else if (!willRetry) run.settle(new WorldError(code, reason));
  }
}
