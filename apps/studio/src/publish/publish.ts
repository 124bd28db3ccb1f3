import type { Studio } from "../app/studio";
import type { Outcome } from "../backstage/messages";
import type { Bytes } from "../core/core";
import { type Diagnostic, Fault } from "../core/diagnostic";
import courierUrl from "./courier.ts?worker&url";
import type { Errand, Performer } from "./errand";

/** From what `troupe serve` prints, or only its host and port. */
export function worldAt(typed: string): URL {
  const text = typed.trim().replace(/^ws(?=s?:)/i, "http");
  const isLocal = /^(localhost|127\.|\[::1\])/i.test(text);
  try {
    const url = new URL(/^https?:\/\//i.test(text) ? text : `${isLocal ? "http" : "https"}://${text}`);
    return new URL(url.pathname.replace(/[^/]*\.html$/, ""), url.origin);
  } catch {
    throw new Fault({
      cause: "that is no world's address",
      remedy: "use the one that `troupe serve` prints",
    });
  }
}

/** The shown timeline and the character on the stage, edits included, and what they lack. */
export async function pack({ cast, core, editor, files }: Studio): Promise<{
  packs: Pick<Performer, "score" | "character" | "timeline">;
  report: Diagnostic[];
}> {
  const ask = (command: string, path: string, bytes?: Bytes) =>
    core.withFiles(files.read, () => core.request(command, { path }, bytes));
  const { timelines, shown } = editor.outline.get();
  const path = cast.file.path.get();
  const score = await ask("publish.score", files.path.get());
  const character = await ask("publish.character", path, core.request("casting.text", { path }).bytes);
  return {
    packs: { score: score.bytes, character: character.bytes, timeline: timelines[shown]?.name ?? "" },
    report: [...score.report, ...character.report].filter(({ severity }) => severity !== "note"),
  };
}

/** Gives how many earlier performers were taken down. */
export function send(errand: Errand): Promise<number> {
  const { origin } = new URL(errand.address);
  const courier = new Worker(`${courierUrl}?world=${encodeURIComponent(origin)}`, { type: "module" });
  return new Promise<number>((resolve, reject) => {
    courier.onmessage = ({ data }: MessageEvent<Outcome<number>>) =>
      "value" in data ? resolve(data.value) : reject(new Fault(data.fault));
    courier.onerror = () => reject(new Fault({ cause: `the studio cannot reach ${origin}` }));
    courier.postMessage(errand);
  }).finally(() => courier.terminate());
}
