import { DiamondIcon, DiamondPlusIcon, Link2Icon, SmileIcon, Undo2Icon } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { CommandButton } from "../app/CommandButton";
import { useStudio } from "../app/studio";
import { Button } from "../ui/Button";
import { useStore } from "../ui/store";
import { Tabs } from "../ui/Tabs";
import { FaceEditor } from "./FaceEditor";

export function PoseTools(): ReactNode {
  const { posing } = useStudio().stage;
  const tools = useMemo(() => [...new Set(posing.handles().face.map((handle) => handle.tool))], [posing]);
  const [tool, setTool] = useState(tools[0] ?? "");
  const mirrored = useStore(posing.mirrored);
  const isUnkeyed = useStore(posing.isUnkeyed);
  return (
    <section className="pose-tools" aria-label="Pose">
      <header className="panel-bar">
        <Tabs label="Handles" tabs={tools.map((name) => [name, name])} shown={tool} onChange={setTool} />
        <span className="grow" />
        <Button
          icon={Link2Icon}
          label="Mirror the other eye"
          pressed={mirrored}
          onClick={() => posing.mirrored.set(!mirrored)}
        />
        <Button icon={SmileIcon} label="Rest the face" onClick={() => posing.restFace()} />
        <Button
          icon={Undo2Icon}
          label="Discard the pose"
          disabled={!isUnkeyed}
          onClick={() => posing.drop()}
        />
      </header>
      <FaceEditor tool={tool} />
    </section>
  );
}

export function KeyButtons(): ReactNode {
  const { posing } = useStudio().stage;
  useStore(posing.autoKey);
  return (
    <>
      <CommandButton
        command="stage.key-pose"
        icon={DiamondIcon}
        look={useStore(posing.isUnkeyed) ? "primary" : "plain"}
      >
        Key pose
      </CommandButton>
      <CommandButton command="stage.auto-key" icon={DiamondPlusIcon} look="quiet">
        Auto-key
      </CommandButton>
    </>
  );
}
