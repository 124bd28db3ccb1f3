import { MicIcon, MicOffIcon, Volume2Icon, VolumeXIcon } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Button } from "studio/ui/Button";
import { useStore } from "studio/ui/store";
import type { Microphone } from "studio/voice/microphone";
import { isForStage } from "../controls";
import type { Stage } from "../stage";

/** In the order of their keys. An avatar's own come after those of these that it has. */
const usualEmotes = ["smile", "happy", "surprised", "thinking", "sad", "angry", "wink", "nod", "shake"];

function offered(emotes: string[]): string[] {
  const usual = usualEmotes.filter((name) => emotes.includes(name));
  return [...new Set([...usual, ...emotes])].slice(0, usualEmotes.length);
}

function Level({ microphone }: { microphone: Microphone }): ReactNode {
  return <span className="level" style={{ scale: `${useStore(microphone.level)} 1` }} />;
}

/** The microphone, the emotes and the sound. */
export function Dock({ stage }: { stage: Stage }): ReactNode {
  const { talker, hearing } = stage;
  const emotes = offered(useStore(stage.emotes));
  const emote = useStore(stage.emote);
  const microphone = useStore(talker.microphone);
  const hearsPerformers = useStore(hearing.hearsPerformers);
  const toggleTalk = (): void => void (microphone ? talker.stop() : talker.start());

  useEffect(() => {
    const press = (event: KeyboardEvent): void => {
      if (!isForStage(event) || event.repeat) return;
      const name = emotes[Number(/^Digit(\d)$/.exec(event.code)?.[1]) - 1];
      if (name) stage.toggleEmote(name);
      if (event.code === "KeyT") toggleTalk();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });

  return (
    <footer className="dock">
      <p className="hint">
        <span className="with-keys">W A S D or click to walk · drag to look round</span>
        <span className="with-touch">Tap to walk · drag to look round</span>
      </p>
      <div className="card tools">
        <Button
          className="talk"
          look="plain"
          icon={microphone ? MicIcon : MicOffIcon}
          title="Talk (T)"
          pressed={!!microphone}
          onClick={toggleTalk}
        >
          Talk
          {microphone && <Level microphone={microphone} />}
        </Button>
        {emotes.length > 0 && <span className="divider" />}
        <div className="tools emotes">
          {emotes.map((name, index) => (
            <Button key={name} look="quiet" pressed={name === emote} onClick={() => stage.toggleEmote(name)}>
              <kbd aria-hidden>{index + 1}</kbd>
              {name.replaceAll("_", " ")}
            </Button>
          ))}
        </div>
        <span className="divider" />
        <Button
          icon={hearsPerformers ? Volume2Icon : VolumeXIcon}
          label="Mute the performers"
          pressed={!hearsPerformers}
          onClick={() => hearing.hearsPerformers.set(!hearsPerformers)}
        />
      </div>
    </footer>
  );
}
