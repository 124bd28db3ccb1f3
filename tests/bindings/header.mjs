import { readFileSync } from "node:fs";

const header = readFileSync(new URL("../../bindings/c/troupe.h", import.meta.url), "utf8");

/** Each function that troupe.h declares, with its parameters as they are written. */
export const declared = new Map(
  [...header.matchAll(/^TROUPE_API [^(]*\b(troupe_\w+)\(([^)]*)\);/gm)].map(([, name, parameters]) => [
    name,
    parameters === "void" ? [] : parameters.split(",").map((each) => each.trim()),
  ]),
);
