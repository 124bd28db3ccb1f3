import { setTimeout as pause } from "node:timers/promises";

/** The first true value that `attempt` gives. */
export async function until(attempt, description = attempt) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await pause(15)) {
    const value = await attempt();
    if (value) return value;
  }
  throw new Error(`this never came true: ${description}`);
}

/** The same inside a page. Playwright's own wait needs `eval`, which our servers' pages forbid. */
export function untilIn(page, attempt, argument) {
  return until(() => page.evaluate(attempt, argument), attempt);
}
