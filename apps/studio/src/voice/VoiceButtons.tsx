import { MicIcon, SpeechIcon } from "lucide-react";
import type { ReactNode } from "react";
import { CommandButton } from "../app/CommandButton";
import { useStudio } from "../app/studio";
import { useStore } from "../ui/store";
import { LevelMeter } from "./LevelMeter";

export function VoiceButtons(): ReactNode {
  const microphone = useStore(useStudio().voice.live);
  return (
    <>
      {microphone && <LevelMeter microphone={microphone} />}
      <CommandButton command="voice.live" icon={SpeechIcon} />
      <CommandButton command="voice.record" icon={MicIcon} />
      <span className="divider" />
    </>
  );
}
