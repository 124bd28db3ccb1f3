import "./stage.css";
import {
  CameraIcon,
  FocusIcon,
  Move3dIcon,
  PaletteIcon,
  ScanFaceIcon,
  SquareIcon,
  VideoIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { CommandButton } from "../app/CommandButton";
import { useStudio } from "../app/studio";
import { CastMenu } from "../cast/CastMenu";
import { Traces } from "../sound/Traces";
import { MenuButton, type MenuItem } from "../ui/Menu";
import { useStore } from "../ui/store";
import { KeyButtons, PoseTools } from "./PoseTools";
import { Viewport } from "./Viewport";

function EyeColourMenu(): ReactNode {
  const { core, stage } = useStudio();
  const items = (): MenuItem[] =>
    core.call<string[]>("stage.eye_colours").map((name) => ({
      label: name.charAt(0).toUpperCase() + name.slice(1),
      checked: name === stage.eyeColour.get(),
      run: () => stage.eyeColour.set(name),
    }));
  return <MenuButton icon={PaletteIcon} label="Eye colour" items={items} />;
}

function StageBar(): ReactNode {
  const { cast, stage } = useStudio();
  const { model } = useStore(cast.actor);
  const showing = useStore(stage.showing);
  const isPosing = useStore(stage.posing.active);
  const isRecording = useStore(stage.recorder.recording);
  useStore(stage.robotCloseUp);
  useStore(stage.avatarCloseUp);
  useStore(stage.orbit.turn);
  const isSolid = model === "robot" || model === "gltf";
  return (
    <header className="panel-bar stage-bar">
      <CastMenu />
      {model === "robot" && (
        <CommandButton command="stage.pose" icon={Move3dIcon} look="quiet">
          Pose
        </CommandButton>
      )}
      {isPosing && <KeyButtons />}
      <span className="grow" />
      {model === "robot" && <EyeColourMenu />}
      {isSolid && <CommandButton command="stage.close-up" icon={ScanFaceIcon} />}
      {showing.state === "ready" && showing.camera && (
        <CommandButton command="stage.reset-camera" icon={FocusIcon} />
      )}
      {isSolid && <span className="divider" />}
      <CommandButton command="stage.still" icon={CameraIcon} />
      <CommandButton command="stage.record" icon={isRecording ? SquareIcon : VideoIcon} />
    </header>
  );
}

export function StagePanel(): ReactNode {
  const isPosing = useStore(useStudio().stage.posing.active);
  return (
    <>
      <StageBar />
      <div className="stage">
        {isPosing && <PoseTools />}
        <Viewport />
      </div>
      <Traces />
    </>
  );
}
