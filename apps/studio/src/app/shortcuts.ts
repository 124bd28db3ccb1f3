const isMac = /Mac|iPhone|iPad/.test(navigator.platform);

/** As a `Command` spells its keys. Shift is part of a symbol such as "?", and so is not named. */
export function chordOf(event: KeyboardEvent): string {
  // With Alt, and on other alphabets, a letter's key gives another character.
  const letter = /^[ -~]$/.test(event.key) ? null : /^Key([A-Z])$/.exec(event.code)?.[1];
  const key =
    event.key === " " ? "Space" : event.key.length === 1 ? (letter ?? event.key.toUpperCase()) : event.key;
  const isSymbol = /^[^A-Z]$/.test(key);
  const held = [
    (event.ctrlKey || event.metaKey) && "Mod",
    event.altKey && "Alt",
    event.shiftKey && !isSymbol && "Shift",
  ];
  return [...held.filter(Boolean), key].join("+");
}

/** Whether what has the focus needs this key for itself. */
export function takesKey(event: KeyboardEvent): boolean {
  const { target } = event;
  if (!(target instanceof HTMLElement)) return false;
  if (document.querySelector("dialog[open], [role=menu]")) return true;
  const chord = chordOf(event);
  if (target.matches("textarea, input:not([type=checkbox], [type=radio], [type=range])"))
    return !/^(Mod\+(Shift\+)?[EKOS]|F\d+)$/.test(chord);
  if (target.matches("select, input[type=range], input[type=radio]"))
    return /^(Arrow|Home|End|Page|Enter)/.test(chord);
  return (
    target.matches("button, input, summary") && (chord === "Enter" || (chord === "Space" && !isUsingPointer))
  );
}

/** After a click on a button or in its menu, Space should still play, and not press the button again. */
let isUsingPointer = false;
window.addEventListener(
  "click",
  (event) => {
    if (event.detail > 0) isUsingPointer = true;
  },
  true,
);
window.addEventListener(
  "keyup",
  (event) => {
    if (event.key === "Tab") isUsingPointer = false;
  },
  true,
);

const shown: Record<string, string> = {
  Mod: isMac ? "⌘" : "Ctrl",
  Alt: isMac ? "⌥" : "Alt",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

/** A chord's keys, as their caps are marked. */
export function capsOf(chord: string): string[] {
  return chord.split(/\+(?=.)/).map((key) => shown[key] ?? key);
}
