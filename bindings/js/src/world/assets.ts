// The files that a world keeps, each named by its SHA-256.

import { misfit } from "./atoms.js";
import { messageOf, type Status, WorldError } from "./errors.js";
import { sha256 } from "./platform.js";

function statusOf({ status }: Response): Status {
  if (status === 401 || status === 403) return "permissionDenied";
  if (status === 404) return "notFound";
  return status < 500 ? "applicationError" : "internalError";
}

async function request(base: string, hash: string, init: RequestInit): Promise<Uint8Array<ArrayBuffer>> {
  const url = new URL(`assets/${hash}`, base);
  const lost = (error: unknown): never => {
    throw new WorldError("connectionLost", `could not reach ${url}: ${messageOf(error)}`);
  };
  const response = await fetch(url, init).catch(lost);
  if (response.ok) return new Uint8Array(await response.arrayBuffer().catch(lost));
  // A proxy's refusal is not JSON.
  const refusal: { error?: string } | null = await response.json().catch(() => null);
  throw new WorldError(statusOf(response), refusal?.error ?? `${url} answered ${response.status}`);
}

export async function upload(
  base: string,
  bytes: Uint8Array,
  token: string,
  signal: AbortSignal,
): Promise<string> {
  if (!(bytes instanceof Uint8Array)) throw misfit("an asset", "a Uint8Array", bytes);
  const body = new Uint8Array(bytes);
  const hash = await sha256(body);
  if (!hash) throw new TypeError("a page can upload only over HTTPS, or from localhost");
  await request(base, hash, { method: "PUT", headers: { Authorization: `Bearer ${token}` }, body, signal });
  return hash;
}

export async function download(
  base: string,
  hash: string,
  signal: AbortSignal,
): Promise<Uint8Array<ArrayBuffer>> {
  if (!/^[0-9a-f]{64}$/i.test(hash)) throw misfit("an asset's hash", "64 hex digits", hash);
  const name = hash.toLowerCase();
  const bytes = await request(base, name, { signal });
  const actual = await sha256(bytes);
  if (actual && actual !== name) throw new WorldError("internalError", `asset ${name} arrived damaged`);
  return bytes;
}
