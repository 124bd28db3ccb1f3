import { AudioWaveformIcon, type LucideIcon, SpeechIcon, VibrateIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useStudio } from "../app/studio";
import { useStore } from "../ui/store";
import type { Recipe } from "./making";

interface Props {
  recipe: Recipe;
  isSong: boolean;
  onChange(recipe: Recipe): void;
}

interface ChoiceProps extends Props {
  make: Recipe["make"];
  icon: LucideIcon;
  title: string;
  text: string;
  children?: ReactNode;
}

function Choice({ recipe, onChange, make, icon: Icon, title, text, children }: ChoiceProps): ReactNode {
  const isChosen = recipe.make === make;
  return (
    <div className="voice-choice">
      <label>
        <input
          type="radio"
          name="make"
          aria-label={title}
          checked={isChosen}
          onChange={() => onChange({ ...recipe, make })}
        />
        <span className="grow">
          <strong>{title}</strong>
          <span className="muted">{text}</span>
        </span>
        <Icon aria-hidden />
      </label>
      {isChosen && children && <div className="voice-options">{children}</div>}
    </div>
  );
}

export function RecipeForm(props: Props): ReactNode {
  const { recipe, isSong, onChange } = props;
  const actor = useStore(useStudio().cast.actor);
  const check = (name: "touch" | "length" | "velocity" | "pitch", label: string): ReactNode => (
    <label className="check">
      <input
        type="checkbox"
        checked={recipe[name]}
        onChange={(event) => onChange({ ...recipe, [name]: event.target.checked })}
      />
      {label}
    </label>
  );
  const slider = (name: "sensitivity" | "detail", label: string, title: string): ReactNode => (
    <label className="check" title={title}>
      {label}
      <input
        type="range"
        max={1}
        step={0.05}
        value={recipe[name]}
        onChange={(event) => onChange({ ...recipe, [name]: event.target.valueAsNumber })}
      />
    </label>
  );
  return (
    <>
      {!isSong && (
        <Choice
          {...props}
          make="performance"
          icon={SpeechIcon}
          title="A performance"
          text="A new timeline in which the character speaks it, with gestures, glances and blinks."
        >
          <label className="check">
            Mood
            <select
              className="input"
              aria-label="Mood"
              value={recipe.mood}
              onChange={(event) => onChange({ ...recipe, mood: event.target.value })}
            >
              <option value="">neutral</option>
              {actor.emotes.map((emote) => (
                <option key={emote}>{emote}</option>
              ))}
            </select>
          </label>
          {check("touch", "With touch that follows the voice")}
        </Choice>
      )}
      <Choice
        {...props}
        make="touch"
        icon={VibrateIcon}
        title="Touch"
        text={`A new timeline with ${isSong ? "a launch for each note" : "a vibration that follows the sound"}.`}
      >
        {isSong ? (
          <>
            <span className="muted">Follow each note's</span>
            {check("length", "Length")}
            {check("velocity", "Velocity")}
            {check("pitch", "Pitch")}
          </>
        ) : (
          <>
            {slider("sensitivity", "Sensitivity", "How slight an attack becomes a tap")}
            {slider("detail", "Detail", "How closely it follows the sound")}
          </>
        )}
      </Choice>
      <Choice
        {...props}
        make="track"
        icon={AudioWaveformIcon}
        title="A media track"
        text="Only the file, on the timeline that is shown, to work against."
      />
    </>
  );
}
