import type { Studio } from "../../app/studio";

export async function chooseEasing({ core, dialogs, view }: Studio): Promise<void> {
  const options = [
    { value: "bezier", label: "bezier", detail: "with handles to drag" },
    ...core.call<string[]>("graph.easings").map((value) => ({ value })),
  ];
  const easing = await dialogs.choose("Easing", options);
  if (easing) view.curves.setEasing(easing);
}
