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

async function ask<Answer>(route: string, init?: RequestInit): Promise<Answer> {
  const response = await fetch(route, init).catch(() => {
    throw new Fault({ cause: "the world could not be reached" });
  });
  if (response.ok) return response.json();
  const refusal: { error?: string } | null = await response.json().catch(() => null);
  throw new Fault({ cause: refusal?.error ?? `the world answered with status ${response.status}` });
}

export const loadVenue = (): Promise<Venue> => ask("stage.json");

/** The token for one connection. */
export async function admit({ name, avatar, token }: Ticket): Promise<string> {
  if (!/^[!-~]*$/.test(token)) throw new Fault({ cause: "that is no token", remedy: "paste it whole" });
  const answer = await ask<{ token: string }>("guest", {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify({ name, avatar }),
  });
  return answer.token;
}
