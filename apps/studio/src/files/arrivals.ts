/** A file that was dropped or picked. Its path starts at what was dropped. */
export interface Arrival {
  path: string;
  file: File;
}

function isHidden(path: string): boolean {
  return path.split("/").some((step) => step.startsWith("."));
}

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return entries.filter(({ name }) => !isHidden(name));
    entries.push(...batch);
  }
}

async function arrivalsIn(entry: FileSystemEntry): Promise<Arrival[]> {
  if (entry.isDirectory) {
    const inner = await entriesIn(entry as FileSystemDirectoryEntry);
    return (await Promise.all(inner.map(arrivalsIn))).flat();
  }
  const file = await new Promise<File>((resolve, reject) =>
    (entry as FileSystemFileEntry).file(resolve, reject),
  );
  return [{ path: entry.fullPath.slice(1), file }];
}

/** It must be called during the event, after which the transfer is empty. */
export async function dropped(transfer: DataTransfer): Promise<Arrival[]> {
  const found = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return arrivalsIn(entry);
    const file = item.getAsFile();
    return file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(found)).flat();
}

/** Shows the system's picker. Gives nothing if that is cancelled. */
export function picked(what: "files" | "folder"): Promise<Arrival[]> {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.webkitdirectory = what === "folder";
  return new Promise((resolve) => {
    input.oncancel = () => resolve([]);
    input.onchange = () => {
      const files = [...(input.files ?? [])].filter((file) => !isHidden(file.webkitRelativePath));
      resolve(files.map((file) => ({ path: file.webkitRelativePath || file.name, file })));
    };
    input.click();
  });
}
