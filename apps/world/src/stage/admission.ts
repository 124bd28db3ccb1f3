import { Fault } from "studio/core/diagnostic";

/** What /stage.json says. Assets are named by their hashes. */
export interface Venue {
  name: string;
  guests: boolean;
  room: string | null;
  spawn: { position: [x: number, y: number, z: number]; facing_deg: number };
  avatars: { name: string; character: string }[];
  earshot_m: number;
}

export interface Ticket {
  name: string;
  avatar: string;
  /** For a world that admits no guests. */
  token: string;
}

const minuteMs = 60_000;
/** A guest's token lasts ten minutes. */
const [renewalAgeMs, oldestMs] = [4 * minuteMs, 9 * minuteMs];
const patienceMs = 20_000;

async function ask<Answer>(route: string, init?: RequestInit): Promise<Answer> {
  const response = await fetch(route, init).catch(() => {
    throw new Fault({ cause: "the world could not be reached" });
  });
  if (response.ok) return response.json();
  const refusal: { error?: string } | null = await response.json().catch(() => null);
  throw new Fault({ cause: refusal?.error ?? `the world answered with status ${response.status}` });
}

export const loadVenue = (): Promise<Venue> => ask("stage.json");

async function admit({ name, avatar, token }: Ticket): Promise<string> {
  if (!/^[!-~]*$/.test(token)) throw new Fault({ cause: "that is no token", remedy: "paste it whole" });
  const answer = await ask<{ token: string }>("guest", {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify({ name, avatar }),
    signal: AbortSignal.timeout(patienceMs),
  });
  return answer.token;
}

/**
 * A guest's token for one visit. Only the page's own node gives one, and it may be the node that is lost, so one
 * that is still good is always kept at hand.
 */
export class Pass {
  private held = { token: "", givenAtMs: Number.NEGATIVE_INFINITY };
  private readonly renewing = setInterval(() => this.youngerThan(renewalAgeMs).catch(() => {}), minuteMs);

  constructor(private readonly ticket: Ticket) {}

  token(): Promise<string> {
    return this.youngerThan(oldestMs);
  }

  discard(): void {
    clearInterval(this.renewing);
  }

  private async youngerThan(ageMs: number): Promise<string> {
    const nowMs = Date.now(); // Unlike performance.now(), it runs on while the machine sleeps.
    if (nowMs - this.held.givenAtMs >= ageMs)
      this.held = { token: await admit(this.ticket), givenAtMs: nowMs };
    return this.held.token;
  }
}
