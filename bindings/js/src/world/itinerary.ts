import { misfit } from "./atoms.js";

/** The address of the folder that holds the routes `world` and `assets`. */
export function baseOf(address: string | URL): string {
  const text = String(address).trim().replace(/^ws/i, "http");
  if (!/^https?:\/\//i.test(text)) throw misfit("a world's address", "an http, https, ws or wss URL", text);
  const url = new URL(text);
  return new URL(url.pathname.replace(/(\/world)?\/*$/, "/"), url.origin).href;
}

const isSecure = (base: string): boolean => base.startsWith("https:");

function shuffled(bases: string[]): string[] {
  const drawn = bases.map((base) => ({ base, lot: Math.random() }));
  return drawn.sort((a, b) => a.lot - b.lot).map(({ base }) => base);
}

/** Which of a world's nodes to try next. A round tries each once. */
export class Itinerary {
  /** The node that is being tried, or is in use. */
  current: string;
  /** How many rounds have failed since the last welcome. */
  failedRounds = 0;
  private lastInUse: string;
  private isWelcomed = false;
  private named: string[] = [];
  private known: string[] = [];
  private readonly tried = new Set<string>();

  constructor(private readonly given: string) {
    this.current = this.lastInUse = given;
  }

  get hasOthers(): boolean {
    return [...this.known, this.given, this.lastInUse].some((base) => base !== this.current);
  }

  /** Takes the current node's list. One that has not let us in may be cut off, so it makes us forget none. */
  learn(urls: string[]): void {
    this.named = urls.flatMap((url) => this.usable(url) ?? []);
    this.known = this.isWelcomed ? this.named : [...new Set([...this.known, ...this.named])];
  }

  welcome(): void {
    this.isWelcomed = true;
    this.lastInUse = this.current;
    this.known = this.named;
    this.failedRounds = 0;
    this.tried.clear();
  }

  /** The others come at random, so that they share a lost node's workers, and the lost one comes last. */
  moveOn(): void {
    if (!this.isWelcomed) this.tried.add(this.current);
    this.isWelcomed = false;
    this.named = [];
    const others = [...shuffled(this.known), this.given].filter((base) => base !== this.lastInUse);
    const round = [...others, this.lastInUse];
    if (round.every((base) => this.tried.has(base))) {
      this.tried.clear();
      this.failedRounds++;
    }
    this.current = round.find((base) => !this.tried.has(base)) ?? this.given;
  }

  /** A token that has travelled under TLS is never sent on without. */
  private usable(url: string): string | undefined {
    try {
      const base = baseOf(url);
      return isSecure(base) || !isSecure(this.current) ? base : undefined;
    } catch {
      return undefined;
    }
  }
}
