import type { Bytes } from "../core/core";
import { nameOf } from "./paths";

export async function bytesOf(source: Blob | Response): Promise<Bytes> {
  return new Uint8Array(await source.arrayBuffer());
}

export function areSame(a: Bytes, b: Bytes): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** `crypto.randomUUID` is missing from a site that is not served over HTTPS. */
export function randomId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join("");
}

const downloadLifeMs = 60_000;

/** Hands a file to the browser's downloads. */
export function download(path: string, content: Bytes | Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    content instanceof Blob ? content : new Blob([content], { type: "application/octet-stream" }),
  );
  link.download = nameOf(path);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), downloadLifeMs);
}
