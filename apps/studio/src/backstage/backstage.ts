import type { Studio } from "../app/studio";
import type { Bytes, Reply } from "../core/core";
import { diagnostic } from "../core/diagnostic";
import type { FromWorker, ToWorker } from "./messages";
import { outcomeOf, Pending } from "./pending";

/** A second session of the core on a thread of its own, for work that would stall the page. It starts when asked. */
export class Backstage {
  private worker?: Worker;
  private readonly replies = new Pending<Reply<unknown>>();
  /** What the worker was last given of each part of the page's session. */
  private readonly given = new Map<string, unknown>();

  constructor(private readonly studio: Studio) {}

  get isBusy(): boolean {
    return !this.replies.isEmpty;
  }

  /** As the core's own, and with any file of the folder that it needs. */
  request<Value = null>(command: string, args: object = {}, bytes?: Bytes): Promise<Reply<Value>> {
    const paths = this.studio.files.paths.get();
    const send = (message: Omit<ToWorker & { type: "request" }, "type" | "id">) =>
      this.replies.ask((id) => this.send({ type: "request", id, ...message }));
    if (this.isNew("paths", paths)) send({ command: "shelf.list", args: { paths } }).catch(() => {});
    return send({ command, args, bytes }) as Promise<Reply<Value>>;
  }

  /** Gives it the open score, its sprites and its character, as they are now. */
  async catchUp(): Promise<void> {
    const { cast, core, editor, files } = this.studio;
    const actor = cast.actor.get();
    const { source } = actor;
    const { shown } = editor.outline.get();
    const score = this.isNew("score", editor.revision.get()) ? editor.text() : null;
    const sheet = this.isNew("actor", actor) ? core.request("casting.text", { path: source }).bytes : null;
    try {
      if (score) await this.request("editor.open", {}, score);
      await this.request("editor.show", { timeline: shown });
      await this.request("assets.find", { path: files.path.get() });
      if (!sheet) return;
      await this.request("casting.prepare", { source, path: source }, sheet);
      await this.request("casting.show");
    } catch (error) {
      this.given.clear();
      throw error;
    }
  }

  /** Whatever it was doing fails with `cause`. The next request starts it afresh. */
  stop(cause = "it was stopped"): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.given.clear();
    this.replies.answerAll({ fault: diagnostic({ cause }) });
  }

  private isNew(part: string, version: unknown): boolean {
    const isNew = this.given.get(part) !== version;
    this.given.set(part, version);
    return isNew;
  }

  private send(message: ToWorker): void {
    this.worker ??= this.start();
    this.worker.postMessage(message);
  }

  private start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("error", () => this.stop("the engine could not be started a second time"));
    worker.addEventListener("message", async ({ data }: MessageEvent<FromWorker>) => {
      if (data.type === "reply") return this.replies.answer(data.id, data.outcome);
      const outcome = await outcomeOf(this.studio.files.read(data.path));
      worker.postMessage({ type: "file", id: data.id, outcome } satisfies ToWorker);
    });
    return worker;
  }
}
