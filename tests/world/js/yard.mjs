// A small world for the client's tests.

import { until } from "../../browser/until.mjs";

export const [position, acl, interest, lamp] = [
  "improbable.Position",
  "improbable.EntityAcl",
  "improbable.Interest",
  "yard.Lamp",
];
export const ids = { [acl]: 50, [position]: 54, [interest]: 58, [lamp]: 1000, "yard.Odd": 1001 };

const schema = `package yard;

enum Tint { WARM = 1; COLD = 2; }
type Flash { uint32 times = 1; }
type Chain { option<Chain> next = 1; }

component Lamp {
  id = 1000;
  float glow = 1;
  option<string> label = 2;
  list<int64> counts = 3;
  Tint tint = 4;
  map<string, Flash> patterns = 5;
  bytes blob = 6;
  Chain chain = 7;
  event Flash flashed;
  command Flash repeat(Flash);
  command Flash ignore(Flash);
}

component Odd {
  id = 1001;
  Flash __proto__ = 1;
  string constructor = 2;
  uint32 toString = 3;
  event Flash valueOf;
}
`;

export function yard(settings = {}) {
  const workers = { keeper: { permissions: ["create", "delete", "query", "upload"] }, walker: {} };
  return { "schema/yard.schema": schema, "world.json": { schemas: ["schema"], workers, ...settings } };
}

export function aclOf(writer) {
  const value = { attribute_set: [{ attribute: [writer] }] };
  return {
    read_acl: { attribute_set: [{ attribute: [] }] },
    component_write_acl: Object.values(ids).map((key) => ({ key, value })),
  };
}

/** A persistent entity that anyone reads, and that a worker with the attribute `writer` writes. */
export function thing(writer, components = {}) {
  return { [position]: {}, [acl]: aclOf(writer), "improbable.Persistence": {}, ...components };
}

/** One through which its writer sees all within `radius`. */
export function eye(writer, radius = 100) {
  const query = { constraint: { relative_cylinder_constraint: { radius } }, full_snapshot_result: true };
  return thing(writer, {
    [interest]: { component_interest: [{ key: ids[position], value: { queries: [query] } }] },
  });
}

export const dataOf = (client, id, component) => client.view.get(id)?.components[component];

/** The first op that a `Host`'s client has heard, or will, with these members. */
export function heard(client, members) {
  const isIt = (op) => Object.entries(members).every(([name, value]) => op[name] === value);
  return until(() => client.ops.find(isIt), `an op with ${Object.values(members)}`);
}
