/** Which lines a call to the curve editor is about. Without an `effect` they are the shown timeline's. */
export interface Scope {
  effect: string | null;
  lines: { source: number; column: number }[];
}

declare module "../editor/edits" {
  interface Edits {
    // `line` is an index among the scope's.
    move_points: Scope & { by_ms: number; by_value: number };
    remove_points: Scope;
    add_point: Scope & { line: number; time_ms: number; value?: number };
    set_easing: Scope & { easing: string };
    move_handle: Scope & { line: number; index: number; side: number; time_ms: number; value: number };
  }
}
