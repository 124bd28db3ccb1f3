/** With its slash. Empty for a file at the top. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function nameOf(path: string): string {
  return path.slice(folderOf(path).length);
}

/** With its dot. */
export function extensionOf(path: string): string {
  return /(?<=[^/])\.[^./]*$/.exec(path)?.[0] ?? "";
}

export function withExtension(path: string, extension: string): string {
  return path.slice(0, path.length - extensionOf(path).length) + extension;
}

/** `path`, and then "take-2.wav", "take-3.wav" and so on, for ever. */
export function* numbered(path: string): Generator<string, never> {
  yield path;
  for (let number = 2; ; number++) yield withExtension(path, `-${number}${extensionOf(path)}`);
}

export function urlOf(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

/** False if it is empty, or starts or leads outside the folder. */
export function isPlainPath(path: string): boolean {
  return path.split("/").every((step) => !["", ".", ".."].includes(step));
}
