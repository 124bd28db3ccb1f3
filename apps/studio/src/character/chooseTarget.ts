import type { Studio } from "../app/studio";
import type { Target } from "./sheetEditor";

/** These move nothing of the model, so they begin with a name to be changed. */
const forHosts: Target[] = [
  { kind: "parameter", target: "parameter" },
  { kind: "event", target: "event" },
];

export async function chooseTarget({ cast, dialogs }: Studio, title: string): Promise<Target | undefined> {
  const targets = [...cast.sheet.targets(), ...forHosts];
  const options = targets.map(({ kind, target }, index) => ({
    value: String(index),
    label: target,
    detail: kind,
  }));
  const picked = await dialogs.choose(title, options);
  return picked === undefined ? undefined : targets[Number(picked)];
}
