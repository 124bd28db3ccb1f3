// A worker, and the one part of the studio that reaches another origin. `troupe studio` serves it with a policy that
// allows only the origin in its address.

import { type EntityId, WorldClient } from "troupe/world";
import { outcomeOf } from "../backstage/pending";
import type { Errand, Performer } from "./errand";

const component = { persistence: 55, performance: 80, name: 81 };

async function publishedAs(client: WorldClient, name: string): Promise<EntityId[]> {
  const and_constraint = [component.performance, component.persistence].map((id) => ({
    component_constraint: id,
  }));
  const { entities } = await client.query({
    constraint: { and_constraint },
    result_component_id: [component.name],
  });
  return [...entities].filter(([, entity]) => entity["troupe.Name"]?.text === name).map(([id]) => id);
}

/** Every worker may read it, and none writes it. */
async function create(client: WorldClient, name: string, performer: Performer): Promise<void> {
  const { timeline, position, facingDeg, loop } = performer;
  const score = await client.upload(performer.score);
  const character = await client.upload(performer.character);
  await client.create({
    "improbable.EntityAcl": { read_acl: { attribute_set: [{ attribute: [] }] } },
    "improbable.Metadata": { entity_type: "performer" },
    "improbable.Persistence": {},
    "improbable.Position": { coords: position },
    "troupe.Name": { text: name },
    "troupe.Facing": { yaw_deg: facingDeg },
    "troupe.Performance": { score, timeline, character, start_time_us: client.now(), rate: 1, loop },
  });
}

/** Gives how many it took down. They go last, so that a failure leaves them playing. */
async function run({ address, token, name, performer }: Errand): Promise<number> {
  const client = new WorldClient(address, { token });
  try {
    await client.connect();
    const earlier = await publishedAs(client, name);
    if (performer) await create(client, name, performer);
    for (const id of earlier) await client.delete(id);
    return earlier.length;
  } finally {
    client.close();
  }
}

addEventListener("message", async ({ data }: MessageEvent<Errand>) =>
  postMessage(await outcomeOf(run(data))),
);
