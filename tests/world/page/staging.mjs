import { join } from "node:path";
import { untilIn } from "../../browser/until.mjs";
import { root } from "../js/host.mjs";

export const example = (path) => join(root, "examples", path);
export const person = example("world/avatars/Ada.glb");

/** Small, since WebGL runs on the processor here. */
export const smallWindow = { viewport: { width: 480, height: 400 } };

/** Guests arrive at the origin, and face +z. */
export function worldWith(members) {
  return { "world.json": { guests: true, spawn: { radius_m: 0 }, avatars: [person, "vector"], ...members } };
}

export async function knock(page, name) {
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("button", { name: "Enter" }).click();
}

export const untilInside = (page) => page.getByRole("button", { name: "Leave" }).waitFor();

/** A page that is inside. In it, `figure(name)` gives that figure once it has loaded. */
export async function enterAs(open, host, name, options = smallWindow) {
  const page = await open(host.url, options);
  await knock(page, name);
  await untilInside(page);
  await page.evaluate(() => {
    window.figures = () => [...window.troupe.crowd.members.get().values()].map(({ figure }) => figure);
    window.figure = (name) => window.figures().find((each) => each.name === name && each.look);
    window.channel = (name, channel) => {
      const { key, posedAtMs } = window.figure(name) ?? {};
      if (!(posedAtMs > 0)) return undefined;
      const { value, bytes } = window.troupe.core.request("figure.channels", {
        figure: key,
        time_ms: posedAtMs,
      });
      return new Float32Array(bytes.buffer)[value.indexOf(channel)];
    };
  });
  return page;
}

export const untilShown = (page, ...names) =>
  untilIn(page, (names) => names.every((name) => window.figure(name)?.posedAtMs > 0), names);

/** Moves the page's guest at once. */
export const standAt = (page, x, z, yaw = 0) =>
  page.evaluate(([x, z, yaw]) => window.troupe.walker.place({ x, y: 0, z }, yaw), [x, z, yaw]);
