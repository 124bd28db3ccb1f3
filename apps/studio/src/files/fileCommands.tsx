import type { Studio } from "../app/studio";
import type { Option } from "../ui/Chooser";
import { picked } from "./arrivals";
import type { Files } from "./files";
import { extensionOf, nameOf } from "./paths";

const draftTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Those whose names suggest a score, with Troupe's own first. */
async function scoresIn({ core, files }: Studio): Promise<Option[]> {
  await files.workspace.refresh();
  const extensions = core.call<string[]>("importing.extensions");
  const isOwn = (path: string): number => Number(extensionOf(path) === files.scores.extension);
  return files.paths
    .get()
    .filter((path) => extensions.some((extension) => path.toLowerCase().endsWith(extension)))
    .sort((a, b) => isOwn(b) - isOwn(a))
    .map((path) => ({ value: path, detail: path === files.score.source.get() && "open" }));
}

async function open(studio: Studio): Promise<void> {
  const { intake, score } = studio.files;
  const drafts = await score.drafts();
  // No path begins with a slash, so none can be taken for a draft.
  const unsaved = drafts.map(({ id, source, timeMs }) => ({
    value: `/${id}`,
    label: source,
    detail: <span className="unsaved-note">unsaved edits, {draftTime.format(timeMs)}</span>,
  }));
  const others = (await scoresIn(studio)).filter(
    ({ value }) => !drafts.some(({ source }) => source === value),
  );
  const chosen = await studio.dialogs.choose("Open", [...unsaved, ...others]);
  const draft = drafts.find(({ id }) => `/${id}` === chosen);
  if (draft) await score.openDraft(draft);
  else if (chosen) await intake.use(chosen);
}

async function merge(studio: Studio): Promise<void> {
  const chosen = await studio.dialogs.choose("Add timelines and effects from", await scoresIn(studio));
  if (chosen) await studio.files.scores.merge(chosen);
}

async function revert({ dialogs, files }: Studio): Promise<void> {
  const { score, scores } = files;
  const source = score.source.get();
  const isSure =
    scores.isSaved() ||
    (await dialogs.ask({
      title: `Throw away your edits to ${nameOf(source)}?`,
      text: "This cannot be undone.",
      answers: [{ value: "yes", label: "Throw them away", danger: true }],
    }));
  if (!isSure) return;
  if (files.paths.get().includes(source)) return score.revert();
  scores.setSaved(true);
  await files.create();
}

async function forget(studio: Studio): Promise<void> {
  const { workspace } = studio.files;
  const options = (await workspace.inBrowser.listOwn()).map((value) => ({ value }));
  const path = await studio.dialogs.choose("Remove from this browser", options);
  if (!path) return;
  const isSure = await studio.dialogs.ask({
    title: `Remove ${nameOf(path)} from this browser?`,
    text: "Any copy that you have downloaded stays.",
    answers: [{ value: "yes", label: "Remove", danger: true }],
  });
  if (!isSure) return;
  await workspace.inBrowser.remove(path);
  await workspace.refresh();
}

export function addFileCommands(studio: Studio, files: Files): void {
  const { intake, score, scores } = files;
  const group = "File";
  const savesCharacter = (): boolean => {
    const { isLatest, outline } = studio.cast.sheet;
    return isLatest.get() && !outline.get().saved;
  };
  studio.commands.add(
    // Browsers keep Mod+N for themselves.
    { id: "file.new", group, label: "New score", keys: ["Alt+N"], run: () => files.create() },
    { id: "file.open", group, label: "Open…", keys: ["Mod+O"], run: () => open(studio) },
    {
      id: "file.pick",
      group,
      label: "Bring in files…",
      keys: ["Mod+Shift+O"],
      divided: true,
      run: async () => intake.take(await picked("files")),
    },
    {
      id: "file.pick_folder",
      group,
      label: "Bring in a folder…",
      run: async () => intake.take(await picked("folder")),
    },
    { id: "file.merge", group, label: "Add from another score…", run: () => merge(studio) },
    {
      id: "file.save",
      group,
      get label() {
        return savesCharacter() ? "Save the character" : "Save";
      },
      keys: ["Mod+S"],
      divided: true,
      run: () => (savesCharacter() ? studio.cast.save() : score.save()),
    },
    { id: "file.save_as", group, label: "Save as…", keys: ["Mod+Shift+S"], run: () => score.saveAs() },
    { id: "file.download", group, label: "Download a copy", run: () => score.download() },
    {
      id: "file.revert",
      group,
      label: "Revert to saved",
      enabled: () => !scores.isSaved() || score.isStale.get(),
      run: () => revert(studio),
    },
  );
  if (!files.hasServer)
    studio.commands.add({
      id: "file.forget",
      group,
      label: "Remove a file from this browser…",
      run: () => forget(studio),
    });
}
