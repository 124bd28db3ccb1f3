import { Store } from "studio/ui/store";

const key = "troupe.operator-token";

/** In whatever was pasted: the token alone, an Authorization header, or the inspector's whole address. */
export function tokenIn(text: string): string | undefined {
  return /\b[\w-]+\.[\w-]+\.[\w-]{40,}/.exec(text)?.[0];
}

/** The operator's token, which is kept for as long as the tab, and out of the address bar. */
export class Login {
  readonly token = new Store<string | null>(null);
  /** Why the last one was of no use. */
  readonly refusal = new Store("");

  constructor() {
    try {
      this.token.set(sessionStorage.getItem(key));
    } catch {
      // The browser keeps nothing for this page.
    }
    this.takeFromAddress();
    window.addEventListener("hashchange", () => this.takeFromAddress());
  }

  enter(text: string): void {
    const token = tokenIn(text);
    if (token) this.keep(token, "");
    else this.leave("that is not a whole token");
  }

  leave(refusal = ""): void {
    this.keep(null, refusal);
  }

  private keep(token: string | null, refusal: string): void {
    this.refusal.set(refusal);
    this.token.set(token);
    try {
      if (token) sessionStorage.setItem(key, token);
      else sessionStorage.removeItem(key);
    } catch {
      // It lasts as long as the page.
    }
  }

  private takeFromAddress(): void {
    const given = new URLSearchParams(location.hash.slice(1)).get("token");
    if (given === null) return;
    history.replaceState(null, "", location.pathname + location.search);
    this.enter(given);
  }
}
