import type { ReactNode } from "react";
import { useStore } from "../ui/store";
import type { Microphone } from "./microphone";

export function LevelMeter({ microphone }: { microphone: Microphone }): ReactNode {
  const level = useStore(microphone.level);
  return (
    <meter className="voice-meter" aria-label="Microphone level" value={level} high={0.98} optimum={0} />
  );
}
