import type { Studio } from "../app/studio";
import type { Bytes } from "../core/core";
import { Fault } from "../core/diagnostic";
import { Store } from "../ui/store";

/** The opened folder, and the open score's place in it. Paths start at that folder, and have forward slashes. */
export class Files {
  readonly paths = new Store<string[]>([]);
  /** The open score's. */
  readonly path = new Store("untitled.troupe");
  readonly hasServer = false;
  private readonly kept = new Map<string, Bytes>();

  constructor(private readonly studio: Studio) {}

  async start(): Promise<void> {
    window.addEventListener("dragover", (event) => event.preventDefault());
    window.addEventListener("drop", async (event) => {
      event.preventDefault();
      for (const file of event.dataTransfer?.files ?? []) {
        const path = await this.keep(file.name, new Uint8Array(await file.arrayBuffer()));
        await this.studio.notices.attempt(() =>
          /\.(wav|mp3|ogg|mid)$/.test(path) ? this.studio.voice.offer(path) : this.open(path),
        );
      }
    });
  }

  readonly read = async (path: string): Promise<Bytes> => {
    const bytes = this.kept.get(path);
    if (!bytes) throw new Fault({ file: path, cause: "there is no such file" });
    return bytes;
  };

  /** Puts a dropped or recorded file beside the score, under this name or a free one like it, and gives its path. */
  async keep(name: string, bytes: Bytes): Promise<string> {
    this.kept.set(name, bytes);
    this.paths.set([...this.kept.keys()]);
    return name;
  }

  async open(path: string): Promise<void> {
    const bytes = await this.read(path);
    this.path.set(path);
    this.studio.notices.tell(this.studio.editor.open(bytes));
  }

  /** The path of a file that the score refers to. */
  resolve(relative: string): string {
    return this.studio.core.call<string>("shelf.path_beside", { file: this.path.get(), relative });
  }

  /** How the score would refer to a file. */
  relative(path: string): string {
    return path;
  }
}
