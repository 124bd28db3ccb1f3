import type { Bytes } from "../core/core";
import { loadCore } from "../core/session";
import type { FromWorker, ToWorker } from "./messages";
import { outcomeOf, Pending } from "./pending";

const loading = loadCore();
const files = new Pending<Bytes>();

function send(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

function read(path: string): Promise<Bytes> {
  return files.ask((id) => send({ type: "read", id, path }));
}

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === "file") return files.answer(data.id, data.outcome);
  const { id, command, args, bytes } = data;
  const outcome = await outcomeOf(
    loading.then((core) => core.withFiles(read, () => core.request<unknown>(command, args, bytes))),
  );
  send({ type: "reply", id, outcome }, "value" in outcome ? [outcome.value.bytes.buffer] : []);
});
