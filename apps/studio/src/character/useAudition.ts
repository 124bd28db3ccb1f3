import { useLayoutEffect } from "react";
import { useStudio } from "../app/studio";
import type { Part } from "./sheetEditor";

/**
 * Shows a part of the sheet on the stage while the caller is mounted. With no `plays`, it is held in full through
 * every edit. Each rise of `plays` has it come and go once, at its own pace.
 */
export function useAudition({ list, index }: Part, plays: number): void {
  const { cast, core, editor, transport } = useStudio();
  useLayoutEffect(() => {
    const direct = (holds: boolean): number | null => {
      const names = cast.sheet.outline.get().lists.find((each) => each.list === list)?.names;
      const isThere = names === undefined || (index ?? 0) < names.length;
      return isThere ? core.call<number>("sheet.audition", { list, index, holds }) : null;
    };
    const hold = (): void => {
      const settlesMs = transport.playing.get() ? null : direct(true);
      if (settlesMs === null) return;
      core.call("playback.linger", { by_ms: settlesMs });
      transport.frame.set(transport.frame.get() + 1);
    };
    const letGo = transport.keepLive();
    if (plays > 0) direct(false);
    else hold();
    // Each of these starts the performer afresh.
    const stores = plays > 0 ? [] : [cast.actor, editor.outline, transport.cursor];
    const subscriptions = stores.map((store) => store.subscribe(hold));
    return () => {
      for (const end of subscriptions) end();
      core.call("sheet.audition");
      letGo();
    };
  }, [cast, core, editor, transport, list, index, plays]);
}
