import { preference, Store } from "../ui/store";

export type SideTab = "library" | "clips" | "character";
export type BottomTab = "timeline" | "curves" | "problems";
export type Theme = "dark" | "light";

/** How the window is arranged. */
export class Layout {
  readonly side = new Store<SideTab>("library");
  readonly bottom = new Store<BottomTab>("timeline");
  readonly sideWidth = preference<number>("side-width", 264);
  readonly inspectorWidth = preference<number>("inspector-width", 288);
  readonly bottomShare = preference<number>("bottom-share", 0.47);
  readonly theme = pageTheme();
}

/** The page's colours have changed by the time that any other listener hears of it. */
export function pageTheme(): Store<Theme> {
  const theme = preference<Theme>(
    "theme",
    matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark",
  );
  const paint = (): void => {
    document.documentElement.dataset.theme = theme.get();
  };
  paint();
  theme.subscribe(paint);
  return theme;
}

/** One of theme.css's variables, such as "--accent", for a canvas. Read it once for each theme. */
export function themeColour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}
