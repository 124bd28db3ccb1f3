import type { Studio } from "../app/studio";
import { Backstage } from "../backstage/backstage";
import type { Bytes } from "../core/core";
import { type Diagnostic, diagnosticOf } from "../core/diagnostic";
import { nameOf } from "../files/paths";
import { Store } from "../ui/store";

/** One timeline of a file, or a file that cannot be read. */
export interface ClipEntry {
  path: string;
  name: string;
  fault?: Diagnostic;
}

interface Contents {
  clips: ClipEntry[];
  sounds: string[];
}

const readersAtOnce = 3;
const showEveryMs = 250;

/** The clips of the folder's files. They are read backstage, and only once they are wanted. */
export class Clips {
  readonly entries = new Store<ClipEntry[]>([]);
  /** How many files are yet to be read. Null until that is known. */
  readonly unread = new Store<number | null>(null);
  /** Those that the clips play. */
  readonly soundNames = new Store<string[]>([]);
  readonly backstage: Backstage;
  private readonly contents = new Map<string, Contents>();
  /** The files that only the server can read, as .troupe files. */
  private readonly converted = new Map<string, Bytes>();
  private scanning?: Promise<void>;

  constructor(private readonly studio: Studio) {
    const { editor, files } = studio;
    this.backstage = new Backstage(studio);
    files.paths.subscribe(() => this.scanAgain());
    let wasSaved = true;
    editor.outline.subscribe(() => {
      const { saved } = editor.outline.get();
      if (saved && !wasSaved) this.scanAgain(files.path.get());
      wasSaved = saved;
    });
    editor.selection.subscribe(() => {
      const { tracks } = editor.outline.get();
      if (editor.selection.get().tracks.some((track) => tracks[track]?.type === "sound")) void this.scan();
    });
  }

  scan(): Promise<void> {
    this.scanning ??= this.studio.notices.attempt(() => this.readAll());
    return this.scanning;
  }

  /** What the page's core can read. */
  async bytesOf(path: string): Promise<Bytes> {
    return this.converted.get(path) ?? this.studio.files.read(path);
  }

  async open({ path, name }: ClipEntry): Promise<void> {
    const { editor, files } = this.studio;
    if (path !== files.score.source.get() && !(await files.open(path))) return;
    const index = editor.outline.get().timelines.findIndex((timeline) => timeline.name === name);
    if (index >= 0) editor.show(index);
  }

  /** With all that it launches, as one step. */
  async add({ path, name }: ClipEntry): Promise<void> {
    const { core, editor, files } = this.studio;
    const { text } = await files.scores.read(path, await files.read(path));
    const { bytes } = core.request("preview.extract", { clip: name }, text);
    editor.apply(`add ${name}`, { type: "merge", from: path, to: files.path.get() }, bytes);
  }

  /** Takes and gives a .troupe file. The JSON twins of its clips usually spare reading the whole folder. */
  async nameSounds(text: Bytes): Promise<Bytes> {
    const { core, files } = this.studio;
    const name = (score: Bytes) =>
      core.withFiles(files.read, () =>
        core.request<boolean>("assets.name_sounds", { known: this.soundNames.get() }, score),
      );
    const { value: hasUnnamed, bytes } = await name(text);
    if (!hasUnnamed || this.unread.get() === 0) return bytes;
    await this.scan();
    return (await name(bytes)).bytes;
  }

  private scanAgain(changedPath = ""): void {
    this.scanning &&= this.scanning.then(() => {
      this.contents.delete(changedPath);
      return this.studio.notices.attempt(() => this.readAll());
    });
  }

  private async readAll(): Promise<void> {
    const paths = (await this.backstage.request<string[]>("preview.files")).value;
    const waiting = paths.filter((path) => !this.contents.has(path));
    const show = (): void => {
      const all = paths.flatMap((path) => this.contents.get(path) ?? []);
      this.entries.set(all.flatMap(({ clips }) => clips));
      this.unread.set(paths.length - all.length);
    };
    const readSome = async (): Promise<void> => {
      for (let path = waiting.shift(); path !== undefined; path = waiting.shift())
        this.contents.set(path, await this.read(path));
    };
    const timer = setInterval(show, showEveryMs);
    await Promise.all(Array.from({ length: readersAtOnce }, readSome));
    clearInterval(timer);
    this.soundNames.set([...new Set([...this.contents.values()].flatMap(({ sounds }) => sounds))].sort());
    show();
  }

  private async read(path: string): Promise<Contents> {
    const { files } = this.studio;
    const list = async (): Promise<Contents> => {
      const bytes = await this.bytesOf(path);
      const { value } = await this.backstage.request<{ clips: string[]; sounds: string[] }>(
        "preview.contents",
        { path },
        bytes,
      );
      return { clips: value.clips.map((name) => ({ path, name })), sounds: value.sounds };
    };
    const listOnServer = async (fault: unknown): Promise<Contents> => {
      const native = await files.workspace.server?.readScore(path, await files.read(path));
      if (!native) throw fault;
      this.converted.set(path, new TextEncoder().encode(native.score));
      return list();
    };
    return list()
      .catch(listOnServer)
      .catch((error: unknown) => ({
        clips: [{ path, name: nameOf(path), fault: diagnosticOf(error) }],
        sounds: [],
      }));
  }
}
