// What browsers have and Node 18 keeps elsewhere.

/** A name in a variable keeps bundlers from taking the module into a page. */
export function loadInNode<Module>(name: string): Promise<Module> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ name);
}

export async function webSocketClass(): Promise<typeof WebSocket> {
  return globalThis.WebSocket ?? (await loadInNode<{ WebSocket: typeof WebSocket }>("ws")).WebSocket;
}

/** In lower-case hex. Undefined in a page that is neither HTTPS nor local, to which browsers give no digests. */
export async function sha256(bytes: Uint8Array<ArrayBuffer>): Promise<string | undefined> {
  const { subtle } = globalThis.crypto ?? (await loadInNode<{ webcrypto: Crypto }>("node:crypto")).webcrypto;
  if (!subtle) return undefined;
  const digest = new Uint8Array(await subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
