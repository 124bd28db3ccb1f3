import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A folder that lasts as long as one file of tests. */
export const scratch = mkdtempSync(join(tmpdir(), "troupe-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
