import type { Studio } from "../../app/studio";
import { Chooser } from "../../ui/Chooser";

export async function chooseEasing({ core, dialogs, view }: Studio): Promise<void> {
  const options = [
    { value: "bezier", label: "bezier", detail: "with handles to drag" },
    ...core.call<string[]>("graph.easings").map((value) => ({ value })),
  ];
  const easing = await dialogs.show<string>((close) => (
    <Chooser title="Easing" options={options} onClose={close} />
  ));
  if (easing) view.curves.setEasing(easing);
}
