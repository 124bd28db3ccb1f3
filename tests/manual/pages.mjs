import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../", import.meta.url));

export const pages = [
  "README.md",
  "apps/studio/README.md",
  "bindings/c/README.md",
  "bindings/js/README.md",
  "examples/README.md",
  "examples/embed/web/README.md",
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

export const textOf = (page) => readFileSync(join(root, page), "utf8");

/** The page's fenced blocks in that language. */
export function blocksOf(page, language) {
  const fences = textOf(page).matchAll(/^```(\w*)\n(.*?)^```$/gms);
  return [...fences].filter((fence) => fence[1] === language).map((fence) => fence[2]);
}

/** Each command of its shell blocks, on one line and without its comment. */
export function commandsOf(page) {
  return blocksOf(page, "sh")
    .flatMap((block) => block.replace(/\\\n\s*/g, "").split("\n"))
    .map((line) => line.replace(/(^|\s+)# .*/, ""))
    .filter(Boolean);
}
