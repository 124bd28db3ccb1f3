/** Text that outlives a reload of this tab alone, where the browser allows that. */
export function tabMemory(name: string): { get(): string; set(text: string): void } {
  const key = `troupe.${name}`;
  return {
    get() {
      try {
        return sessionStorage.getItem(key) ?? "";
      } catch {
        return "";
      }
    },
    set(text) {
      try {
        sessionStorage.setItem(key, text);
      } catch {
        // It is forgotten at the next reload.
      }
    },
  };
}
