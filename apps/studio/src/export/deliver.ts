import type { Studio } from "../app/studio";
import { Fault } from "../core/diagnostic";
import { areSame, download } from "../files/bytes";
import type { Version } from "../files/folder";
import { folderOf, nameOf, numbered, withExtension } from "../files/paths";
import { askToReplace } from "../files/questions";
import type { Format } from "./formats";
import { type NamedBytes, zip } from "./zip";

/** For the archive or the folder that holds several files. */
function bundleName({ files }: Studio, format: Format): string {
  return withExtension(nameOf(files.path.get()), `-${format.name}`);
}

export function downloadExport(studio: Studio, format: Format, made: NamedBytes[]): void {
  const [only] = made;
  if (only && made.length === 1) download(only.name, only.bytes);
  else download(`${bundleName(studio, format)}.zip`, zip(made));
}

/** Beside the score, and several files in a folder of their own. False if the user thought better of it. */
export async function saveExport(studio: Studio, format: Format, made: NamedBytes[]): Promise<boolean> {
  const { files, notices } = studio;
  const { folder } = files.workspace;
  const only = made.length === 1 ? made[0] : undefined;
  const places = numbered(folderOf(files.path.get()) + (only?.name ?? bundleName(studio, format)));
  let place = places.next().value;
  const pathOf = (name: string): string => (only ? place : `${place}/${name}`);

  let versions: Version[] = [];
  const wouldReplace = async (): Promise<boolean> => {
    const old = await Promise.all(made.map(({ name }) => folder.read(pathOf(name))));
    versions = old.map((file) => file?.version ?? null);
    return made.some(({ bytes }, index) => !areSame(old[index]?.bytes ?? bytes, bytes));
  };
  if (await wouldReplace()) {
    const answer = await askToReplace(studio, place, { value: "keep", label: "Keep both" });
    if (!answer) return false;
    while (answer === "keep" && (await wouldReplace())) place = places.next().value;
  }
  for (const [index, { name, bytes }] of made.entries()) {
    const path = pathOf(name);
    if ((await folder.write(path, bytes, versions[index] ?? null)) === null)
      throw new Fault({ file: path, cause: "another program has just changed it, so it was not replaced" });
    files.workspace.note(path);
  }
  notices.say(`exported to ${place}`);
  return true;
}
