// Each text format reads the same however it was saved.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { blocksOf } from "./pages.mjs";
import { Reader } from "./reader.mjs";

const reader = new Reader();
after(() => reader.remove());
const textIn = (path) => readFileSync(join(reader.folder, path), "utf8");

function converted(from, to) {
  reader.shell(`troupe convert ${from} -o ${to}`);
  return textIn(to);
}

const utf16 = (text) =>
  Buffer.from(`\ufeff${text.replace(/encoding="utf-8"/i, 'encoding="utf-16"')}`, "utf16le");
const anyText = {
  "a byte-order mark": (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "UTF-16": utf16,
  "big-endian UTF-16": (text) => utf16(text).swap16(),
};
const slashes = {
  comments: (text) => `// Zoë's\n/* 1, 2 */ ${text.replace("\n", " // Here too.\n")}\n// The end.`,
};
const exactJson = {
  ...slashes,
  "trailing commas": (text) =>
    text.replace(/"(?:\\.|[^"\\])*"|[[{]\s*[\]}]|[\]}]/g, (part) => (part.length > 1 ? part : `,${part}`)),
};
/** A clip, a worker type and a schema's fields have the names that their author gave them. */
const memberName = /"(?!(sneeze|physics|coords|[xyz])")\w+"(?=\s*:)/g;
const json = { ...exactJson, capitals: (text) => text.replace(memberName, (name) => name.toUpperCase()) };
const xml = {
  comments: (text) => text.replace(/>\s*\n/g, "><!-- Zoë's -->\n"),
  capitals: (text) => text.replace(/<\/?[a-z][\w-]*/g, (tag) => tag.toUpperCase()),
};

const pretty = (value) => JSON.stringify(value, null, 1);
const tap = { position: 10, keyframes: [{ amplitude_modulation: 0.5, relative_position: 0 }] };
const hjif = {
  version: "2023",
  perceptions: [{ channels: [{ bands: [{ band_type: "Transient", effects: [tap] }] }] }],
};
const entity = { __entity_id: 7, "improbable.Position": { coords: { x: 1.5, y: 0, z: 0 } } };
const oldEntity =
  "entity {\n entity_id: 7 entity_state { [schema.improbable.Position.component_extension] { field1_coords { field1_x: 1.5 } } }\n}";

const sample = 'troupe sample "$file" --rate 30';
const snapshot = 'troupe snapshot "$file" -o out.json && cat out.json';
const trigger = 'troupe sample animations --trigger Goodbye --assets "$folder"';

/** For each: its name, its text, its syntax's own variants, and a command whose output depends on it. */
const formats = [
  ["a.troupe", textIn("examples/sneeze.troupe"), json, sample],
  [
    "a.character",
    textIn("assets/characters/head.character"),
    json,
    'troupe sample greeting.troupe --character "$file"',
  ],
  ["clip.json", converted("examples/sneeze.troupe", "clip.json"), json, sample],
  ["a.ahap", textIn("theirs.ahap"), json, sample],
  ["a.haptic", converted("effects.troupe", "a.haptic"), json, sample],
  ["a.hjif", pretty(hjif), json, sample],
  ["a.ivs", converted("effects.troupe", "a.ivs"), xml, sample],
  ["a.xml", converted("effects.troupe", "a.xml"), xml, sample],
  ["a.gltf", converted("greeting.troupe --character head", "a.gltf"), exactJson, 'troupe rig "$file" --json'],
  [
    "device.json",
    blocksOf("docs/touch.md", "json")[0],
    json,
    'troupe render effects.troupe --device "$file" -o out.wav && cksum out.wav',
  ],
  [
    "triggers.json",
    textIn("cladToFileMaps/AnimationTriggerMap.json"),
    json,
    `cp -r animationGroups "$folder" && ${trigger}`,
  ],
  [
    "ag_greeting_goodbye.json",
    pretty(JSON.parse(textIn("animationGroups/ag_greeting_goodbye.json"))),
    json,
    `cp -r cladToFileMaps "$folder" && ${trigger}`,
  ],
  [
    "a.schema",
    blocksOf("docs/workers.md", "schema")[0],
    slashes,
    'troupe schema "$folder" --typescript out.ts && grep -v "^//" out.ts',
  ],
  ["entities.json", pretty([entity]), json, snapshot],
  ["entities.txt", oldEntity, { comments: (text) => `# Zoë's\n${text}` }, snapshot],
  ["world.json", pretty({ workers: { physics: {} } }), json, 'troupe token "$folder" --type physics | wc -c'],
  [
    "line.txt",
    "Hello\nthere.",
    { capitals: (text) => text.toUpperCase() },
    'troupe lipsync line.wav --text "$file"',
  ],
];

let folders = 0;

function outcome(command, name, content, stem = "plain") {
  const folder = `${stem}${++folders}`;
  reader.write(join(folder, name), content);
  return reader.shell(`folder="${folder}" file="${folder}/${name}"; ${command}`);
}

for (const [name, text, variants, command] of formats) {
  test(name, async (context) => {
    const expected = outcome(command, name, text);
    assert.notEqual(expected, "");
    for (const [variant, change] of Object.entries({ ...anyText, ...variants }))
      await context.test(variant, () => assert.ok(outcome(command, name, change(text)) === expected));
    await context.test("an odd path", () => {
      const shouted = name.replace(/\.\w+$/, (extension) => extension.toUpperCase());
      assert.ok(outcome(command, shouted, text, "Zoë's 100% new ") === expected);
    });
  });
}
