import "./cast.css";
import { ChevronDownIcon, DramaIcon, SearchIcon, SlidersHorizontalIcon } from "lucide-react";
import type { ReactNode } from "react";
import { type Studio, useStudio } from "../app/studio";
import { MenuButton, type MenuItem } from "../ui/Menu";
import { useStore } from "../ui/store";
import { chooseCharacter, pickCharacter } from "./castCommands";

const mostListed = 12;

function itemsFor(studio: Studio): MenuItem[] {
  const { cast, layout } = studio;
  const choices = cast.choices();
  const firstOwn = choices.findIndex(({ kind }) => kind !== "built-in");
  const listed = choices.slice(0, mostListed).map(
    ({ source, name }, index): MenuItem => ({
      label: name,
      checked: source === cast.actor.get().source,
      divided: index === 0 ? "Built in" : index === firstOwn && "In this folder",
      run: () => pickCharacter(studio, source),
    }),
  );
  if (choices.length > mostListed)
    listed.push({ label: "More…", icon: SearchIcon, run: () => chooseCharacter(studio) });
  return [
    ...listed,
    {
      label: "Choose to suit the score",
      divided: true,
      checked: cast.isAutomatic.get(),
      run: () => (cast.isAutomatic.get() ? cast.isAutomatic.set(false) : cast.followScore()),
    },
    { label: "Edit expressions", icon: SlidersHorizontalIcon, run: () => layout.side.set("character") },
  ];
}

export function CastMenu(): ReactNode {
  const studio = useStudio();
  const { name } = useStore(studio.cast.actor);
  return (
    <MenuButton
      className="cast-menu"
      icon={DramaIcon}
      label={`Character: ${name}`}
      items={() => itemsFor(studio)}
    >
      <span>{name}</span>
      <ChevronDownIcon aria-hidden />
    </MenuButton>
  );
}
