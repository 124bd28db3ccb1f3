import { ChevronDownIcon, ChevronRightIcon, PlusIcon, Trash2Icon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useStudio } from "../app/studio";
import { Form } from "../form/Form";
import { Slider } from "../form/Slider";
import { Button } from "../ui/Button";
import { chooseTarget } from "./chooseTarget";
import type { ComponentSummary, Part } from "./sheetEditor";

/** What an expression moves. Each has a slider for how far, and opens to show the rest. */
export function Components({ part, components }: { part: Part; components: ComponentSummary[] }): ReactNode {
  const studio = useStudio();
  const { sheet } = studio.cast;
  const [opened, setOpened] = useState<number | null>(null);

  const add = async (): Promise<void> => {
    const target = await chooseTarget(studio, "What else should it move?");
    if (target && sheet.apply("add component", part, { edit: "add", ...target }))
      setOpened(components.length);
  };
  const remove = (own: Part): void => {
    if (sheet.apply("remove component", own, { edit: "remove" })) setOpened(null);
  };
  return (
    <section className="form-section" aria-label="Components">
      <header>
        <h3 className="heading grow">Components</h3>
        <Button icon={PlusIcon} label="Add component" onClick={add} />
      </header>
      {components.map(({ kind, target, enabled, extent }, component) => {
        const own = { ...part, component };
        const isOpen = opened === component;
        const Chevron = isOpen ? ChevronDownIcon : ChevronRightIcon;
        const hasSlider = extent?.range !== undefined && typeof extent.value === "number";
        return (
          <div key={component} className={isOpen ? "component open" : "component"}>
            <div className="tools">
              <button
                type="button"
                className={enabled ? "row" : "row faint"}
                title={target}
                aria-expanded={isOpen}
                onClick={() => setOpened(isOpen ? null : component)}
              >
                <Chevron aria-hidden />
                <span className="grow">{target}</span>
                {!hasSlider && <span className="faint">{kind}</span>}
              </button>
              {!isOpen && extent?.range && typeof extent.value === "number" && (
                <Slider
                  label={`Extent of ${target}`}
                  value={extent.value}
                  range={extent.range}
                  target={sheet.formTarget(own)}
                  path={[extent.name]}
                />
              )}
              {isOpen && <Button icon={Trash2Icon} label={`Remove ${target}`} onClick={() => remove(own)} />}
            </div>
            {isOpen && <Form fields={sheet.describe(own).fields} target={sheet.formTarget(own)} />}
          </div>
        );
      })}
    </section>
  );
}
