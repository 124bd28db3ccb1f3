// The client's codec against the C++ one, in both directions.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Host, troupe } from "./host.mjs";
import { object, Sampler } from "./samples.mjs";

const entityCount = 12;
const firstId = 1000n;
const anyone = { attribute_set: [{ attribute: [] }] };
const standard = Object.entries({
  "improbable.Position": { coords: { x: 0, y: 0, z: 0 } },
  "improbable.EntityAcl": { read_acl: anyone, component_write_acl: [] },
  "improbable.Persistence": {},
}).map(([name, value]) => [name, { value, json: JSON.stringify(value) }]);

/** Each has every component of the schemas in `root`, but those with fields that a snapshot empties. */
function sampleEntities(root, scratch) {
  const bundleOf = (...roots) => {
    troupe("schema", ...roots, "--bundle", join(scratch, "bundle.json"));
    return JSON.parse(readFileSync(join(scratch, "bundle.json"), "utf8"));
  };
  const bundle = bundleOf(root);
  const sampler = new Sampler(bundle);
  const components = bundle.schemaFiles
    .flatMap((file) => file.components)
    .filter(({ componentId, qualifiedName }) => componentId >= 100 && !qualifiedName.startsWith("troupe."))
    .filter(({ fields }) => !fields.some((field) => field.transient));
  assert.ok(components.length > 0);
  return Array.from({ length: entityCount }, () =>
    object([...standard, ...components.map((each) => [each.qualifiedName, sampler.data(each)])]),
  );
}

/** Long integers stay exact. */
const parsed = (json) => JSON.parse(json.replace(/(?<=[:,[]\s*)(-?\d{16,})(?=\s*[,\]}])/g, '"$1n"'));

async function compareCodecs(files, rootIn) {
  const host = new Host(files);
  try {
    const root = rootIn(host.folder);
    const entities = sampleEntities(root, host.folder);
    const withId = ({ json }, id) => `{"__entity_id":"${id}",${json.slice(1)}`;
    host.write("first.json", `[${entities.map((entity, index) => withId(entity, firstId + BigInt(index)))}]`);
    host.write("world.json", { schemas: [root], snapshot: "first.json" });
    await host.start();
    const client = await host.join("operator");

    const read = await client.query({ constraint: { component_constraint: 55 } });
    for (const [index, { value }] of entities.entries())
      assert.deepEqual(read.entities.get(firstId + BigInt(index)), value);

    const ids = await Promise.all(entities.map(({ value }) => client.create(value)));
    const written = parsed(await (await host.request("snapshot?format=json")).text());
    for (const [index, id] of ids.entries())
      assert.deepEqual(
        written.find((entity) => entity.__entity_id === String(id)),
        parsed(withId(entities[index], id)),
      );
  } finally {
    await host.dispose();
  }
}

test("the codecs agree on every type in every shape", () => {
  const integers = ["int", "uint", "sint", "fixed", "sfixed"].flatMap((kind) => [`${kind}32`, `${kind}64`]);
  const types = [
    ...integers,
    "bool",
    "float",
    "double",
    "string",
    "bytes",
    "EntityId",
    "Entity",
    "Mood",
    "Tree",
  ];
  const fields = types
    .flatMap((type) => [type, `option<${type}>`, `list<${type}>`, `map<${type}, ${type}>`])
    .map((type, index) => `${type} field_${index} = ${536_870_911 - 7_000_000 * index};`);
  const schema = `package all;
    enum Mood { GLAD = 3; SAD = 4000000000; }
    type Tree { list<Tree> branches = 2; sint32 height = 1; }
    component Everything { id = 536870911; ${fields.join("\n")} }`;
  return compareCodecs({ "schema/all.schema": schema }, (folder) => join(folder, "schema"));
});

const corpus = process.env.TROUPE_CORPUS;
for (const project of ["unity-gdk", "unity-tests"])
  test(`the codecs agree on the schemas of ${project}`, { skip: !corpus && "TROUPE_CORPUS is not set" }, () =>
    compareCodecs({}, () => join(corpus, "world/data", project, "schema")),
  );
