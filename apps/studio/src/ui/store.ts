import { useSyncExternalStore } from "react";

/** A value that can be watched. */
export class Store<Value> {
  private readonly listeners = new Set<() => void>();

  constructor(private value: Value) {}

  readonly get = (): Value => this.value;

  set(value: Value): void {
    if (Object.is(value, this.value)) return;
    this.value = value;
    for (const listener of [...this.listeners]) listener();
  }

  /** Returns what ends the subscription. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };
}

export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}

/** A store whose value outlives the page, where the browser allows that. */
export function preference<Value extends string | number | boolean>(
  name: string,
  fallback: Value,
): Store<Value> {
  const key = `troupe.${name}`;
  const store = new Store(fallback);
  try {
    const kept: unknown = JSON.parse(localStorage.getItem(key) ?? "null");
    if (typeof kept === typeof fallback) store.set(kept as Value);
  } catch {
    // The fallback stands.
  }
  store.subscribe(() => {
    try {
      localStorage.setItem(key, JSON.stringify(store.get()));
    } catch {
      // It lasts as long as the page.
    }
  });
  return store;
}
