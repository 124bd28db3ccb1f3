import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import type { Site } from "./src/files/site";

function pathsIn(folder: string, start = ""): string[] {
  return readdirSync(join(folder, start), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? pathsIn(folder, `${start}${entry.name}/`) : [start + entry.name],
  );
}

/** Adds what the page needs on a plain web server: the examples, and the `site.json` that lists them. */
export function staticSite(examplesFolder: string): Plugin {
  return {
    name: "troupe-static-site",
    generateBundle() {
      const examples = pathsIn(examplesFolder).filter(
        (path) => path !== "README.md" && !/^(embed|world)\//.test(path),
      );
      for (const path of examples)
        this.emitFile({
          type: "asset",
          fileName: `examples/${path}`,
          source: readFileSync(join(examplesFolder, path)),
        });
      const site: Site = { server: false, examples };
      this.emitFile({ type: "asset", fileName: "site.json", source: JSON.stringify(site) });
    },
  };
}
