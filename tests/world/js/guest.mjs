import assert from "node:assert/strict";
import { until } from "../../browser/until.mjs";

export function askToEnter(host, guest, headers = {}) {
  return fetch(new URL("guest", host.url), {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(guest),
  });
}

/** A connected client, with the id of its entity as `own`. */
export async function joinAsGuest(host, name, headers, avatar) {
  const answer = await (await askToEnter(host, { name, avatar }, headers)).json();
  assert.ifError(answer.error);
  const client = host.client(answer);
  await client.connect();
  const own = await until(() => [...client.view.values()].find(({ authority }) => authority.size > 0));
  return Object.assign(client, { own: own.id });
}

export const named = (client, name) =>
  [...client.view.values()].find(({ components }) => components["troupe.Name"]?.text === name);
