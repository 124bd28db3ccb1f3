import type { Studio } from "../app/studio";
import { Store } from "../ui/store";

/** Tells the core what the folder holds, and has it find the sprites that go with the open score. */
export class Assets {
  /** It rises when the core has other sprites. */
  readonly revision = new Store(0);

  constructor(private readonly studio: Studio) {
    const { core, files, notices } = studio;
    const find = (): void => void notices.attempt(() => this.find());
    files.paths.subscribe(() => {
      core.call("shelf.list", { paths: files.paths.get() });
      find();
    });
    files.path.subscribe(find);
  }

  private async find(): Promise<void> {
    const { core, files, notices } = this.studio;
    const { value: hasChanged, report } = await core.withFiles(files.read, () =>
      core.request<boolean>("assets.find", { path: files.path.get() }),
    );
    notices.tell(report);
    if (hasChanged) this.revision.set(this.revision.get() + 1);
  }
}
