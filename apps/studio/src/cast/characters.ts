import type { Studio } from "../app/studio";
import type { Bytes } from "../core/core";
import type { Kind, Prepared } from "../files/kind";
import { noSuchFile } from "../files/scores";

/** Characters, as a kind of document. */
export class Characters implements Kind {
  readonly extension = ".character";

  constructor(private readonly studio: Studio) {}

  async prepare(path: string, bytes: Bytes | null): Promise<Prepared> {
    if (!bytes) throw noSuchFile(path);
    return this.load({ source: path, path }, bytes);
  }

  /** A built-in character, an avatar or a puppet's folder, which has no sheet of its own yet. */
  rig(source: string): Promise<Prepared> {
    return this.load({ source });
  }

  textAt(path: string): Bytes {
    return this.studio.core.request("casting.text", { path }).bytes;
  }

  isSaved(): boolean {
    return this.studio.cast.sheet.outline.get().saved;
  }

  setSaved(saved: boolean): void {
    this.studio.cast.sheet.setSaved(saved);
  }

  isChanging(): boolean {
    return this.studio.cast.sheet.isInGesture;
  }

  settle(): void {
    if (this.isChanging()) this.studio.cast.sheet.cancel();
  }

  private async load(args: object, bytes?: Bytes): Promise<Prepared> {
    const { cast, core, files, notices } = this.studio;
    const { report } = await core.withFiles(files.read, () => core.request("casting.prepare", args, bytes));
    const show = (): void => {
      core.call("casting.show");
      cast.changed();
      notices.tell(report);
    };
    return { isOwn: true, show };
  }
}
