import type { Studio } from "../app/studio";
import type { Bytes } from "../core/core";
import { type Diagnostic, diagnosticOf, Fault } from "../core/diagnostic";
import { Store } from "../ui/store";
import type { Arrival } from "./arrivals";
import { bytesOf } from "./bytes";
import { folderOf, nameOf, numbered, withExtension } from "./paths";
import type { Nature, Reader, Scores } from "./scores";
import type { Workspace } from "./workspace";

interface Known {
  path: string;
  nature: Nature;
}

const sniffedBytes = 512;
const mostBytes = 2 ** 30;
/** Of a large folder, only this many files near its top are looked at for something to open. */
const mostExamined = 64;

const depthOf = (path: string): number => path.split("/").length;

/** Takes in files from outside the folder, and puts each file to the use that suits its content. */
export class Intake {
  /** What is being done, while that takes time. */
  readonly progress = new Store("");

  constructor(
    private readonly studio: Studio,
    private readonly workspace: Workspace,
    private readonly scores: Scores,
  ) {}

  /** Copies them beside the score and uses them. If none is of use, nothing is copied. */
  async take(arrivals: Arrival[]): Promise<void> {
    if (arrivals.length === 0) return;
    const sorted = [...arrivals].sort(
      (a, b) => depthOf(a.path) - depthOf(b.path) || a.path.localeCompare(b.path),
    );
    let kept: Known[];
    try {
      const { known, bad } = await this.examine(sorted);
      const isFolder = sorted.some(({ path }) => depthOf(path) > 1);
      if (!isFolder || known.length === 0) this.studio.notices.tell([...bad.values()]);
      if (known.length === 0) return;
      const places = await this.copy(isFolder ? sorted : sorted.filter(({ path }) => !bad.has(path)), known);
      kept = known.map(({ path, nature }) => ({ path: places.get(path) ?? path, nature }));
    } finally {
      this.progress.set("");
    }
    await this.useTogether(
      kept,
      sorted.every(({ path }) => depthOf(path) === 1),
    );
  }

  /** A file of the folder. An avatar that has animations is opened for those. */
  async use(path: string): Promise<void> {
    const { cast, files, voice } = this.studio;
    const bytes = await files.read(path);
    const nature =
      this.sniff(bytes.subarray(0, sniffedBytes)) ?? (await this.scores.identify(path, bytes, files.read));
    if (nature === "media") return voice.offer(path);
    await (nature === "character" || nature === "avatar" ? cast.load(path) : files.open(path));
  }

  private sniff(start: Bytes): Nature | null {
    return this.studio.core.call<Nature | null>("importing.sniff", {}, start);
  }

  /** A file that another refers to, such as a .gltf's buffer, is neither known nor bad. */
  private async examine(arrivals: Arrival[]): Promise<{ known: Known[]; bad: Map<string, Diagnostic> }> {
    const parts = new Set<string>();
    const read: Reader = async (wanted) => {
      const part = arrivals.find(({ path }) => path === wanted);
      if (!part) throw new Fault({ cause: "was not dropped with it" });
      parts.add(wanted);
      return bytesOf(part.file);
    };
    const known: Known[] = [];
    const bad = new Map<string, Diagnostic>();
    for (const arrival of arrivals.slice(0, mostExamined)) {
      const { path } = arrival;
      this.progress.set(`Reading ${nameOf(path)}`);
      try {
        known.push({ path, nature: await this.natureOf(arrival, read) });
      } catch (error) {
        bad.set(path, diagnosticOf(error));
      }
    }
    for (const part of parts) bad.delete(part);
    return { known: known.filter(({ path }) => !parts.has(path)), bad };
  }

  private async natureOf({ path, file }: Arrival, read: Reader): Promise<Nature> {
    if (file.size > mostBytes) throw new Fault({ file: path, cause: "it is larger than the limit of 1 GiB" });
    const sniffed = this.sniff(await bytesOf(file.slice(0, sniffedBytes)));
    if (sniffed) return sniffed;
    const bytes = await bytesOf(file);
    const nature = await this.scores.identify(path, bytes, read);
    if (nature === "score") await this.scores.import(path, bytes, read);
    return nature;
  }

  /** Gives where each went. */
  private async copy(arrivals: Arrival[], known: Known[]): Promise<Map<string, string>> {
    const start = await this.placeFor(arrivals, known);
    const places = new Map<string, string>();
    for (const { path, file } of arrivals) {
      this.progress.set(`Copying ${places.size + 1} of ${arrivals.length}`);
      places.set(path, await this.workspace.add(start + path, await bytesOf(file)));
    }
    return places;
  }

  /** Files that come together may name each other, so if any name is taken they all go into a new folder. */
  private async placeFor(arrivals: Arrival[], known: Known[]): Promise<string> {
    const beside = folderOf(this.studio.files.path.get());
    const isPuppet = known.every(({ path, nature }) => nature === "picture" && depthOf(path) === 1);
    if (!isPuppet && (arrivals.length === 1 || (await this.fit(arrivals, beside)))) return beside;
    const chief = known.find(({ nature }) => nature !== "media" && nature !== "picture");
    const name = chief ? withExtension(nameOf(chief.path), "") : isPuppet ? "pictures" : "media";
    const folders = numbered(beside + name);
    for (;;) {
      const folder = folders.next().value;
      const others = this.workspace.paths.get().filter((path) => `${path}/`.startsWith(`${folder}/`));
      const isOurs = others.every((other) => arrivals.some(({ path }) => other === `${folder}/${path}`));
      if (isOurs && (await this.fit(arrivals, `${folder}/`))) return `${folder}/`;
    }
  }

  private async fit(arrivals: Arrival[], folder: string): Promise<boolean> {
    for (const { path, file } of arrivals)
      if (!(await this.workspace.hasRoomFor(folder + path, () => bytesOf(file)))) return false;
    return true;
  }

  /** Sounds and pictures that come with a score or a character are its own, and a folder's sounds are a library. */
  private async useTogether(files: Known[], areLoose: boolean): Promise<void> {
    const { cast, notices, voice } = this.studio;
    const of = (...natures: Nature[]) =>
      files.filter(({ nature }) => natures.includes(nature)).map(({ path }) => path);
    const [character] = [...of("character"), ...of("avatar", "animated avatar")];
    const scores = of("score");
    const [picture] = of("picture");
    if (scores[0]) await this.openOrAdd(scores[0], areLoose ? scores : [scores[0]]);
    if (character) await cast.load(character);
    if (scores[0]) return;
    const media = of("media");
    if (areLoose) for (const path of media) await voice.offer(path);
    else if (media.length > 0) notices.say("the folder's sounds can now be picked by name");
    if (picture && !character && media.length === 0) await cast.load(folderOf(picture).slice(0, -1));
  }

  /** The question is worth asking only of someone who is in the middle of something. */
  private async openOrAdd(first: string, all: string[]): Promise<void> {
    const { dialogs, files, notices } = this.studio;
    const open = nameOf(files.path.get());
    const answer = this.scores.isSaved()
      ? "open"
      : await dialogs.ask({
          title: `Open ${nameOf(first)}, or add it?`,
          text: `Its timelines and effects can join ${open}. If you open it instead, your unsaved edits will be there when you open ${open} again.`,
          answers: [
            { value: "add", label: "Add to this score" },
            { value: "open", label: "Open" },
          ],
        });
    if (answer === "add") for (const path of all) await this.scores.merge(path);
    if (answer !== "open") return;
    if ((await files.open(first)) && all.length > 1)
      notices.say("the other scores are in the folder, under File, Open");
  }
}
