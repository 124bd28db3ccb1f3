import { type ReactNode, useLayoutEffect, useMemo, useRef, useSyncExternalStore } from "react";
import { useStudio } from "../../app/studio";
import { useStore } from "../../ui/store";
import { lanePx } from "../lanes/marks";
import { turnWheel } from "../navigation";
import { actuatorsOf } from "./describe";
import { TrackHeader } from "./TrackHeader";

/** Beyond each edge, so that Tab and a fast scroll find one ready. */
const spareHeaders = 6;

/** Those in sight and near it. They scroll with the canvas. */
export function TrackHeaders(): ReactNode {
  const { editor, view } = useStudio();
  const { scrollY } = view.lanes;
  const outline = useStore(editor.outline);
  const { tracks: selected } = useStore(editor.selection);
  useStore(editor.focus);
  const side = useRef<HTMLElement>(null);
  const list = useRef<HTMLUListElement>(null);
  const first = useSyncExternalStore(scrollY.subscribe, () =>
    Math.max(0, Math.floor(scrollY.get() / lanePx) - spareHeaders),
  );
  const end = first + Math.ceil(Math.max(screen.height, innerHeight) / lanePx) + spareHeaders;

  useLayoutEffect(() => {
    const scroll = (): void =>
      list.current?.style.setProperty("translate", `0 ${-Math.round(scrollY.get())}px`);
    const listening = new AbortController();
    scroll();
    side.current?.addEventListener("wheel", (event) => turnWheel(view, event), {
      signal: listening.signal,
      passive: false,
    });
    listening.signal.addEventListener("abort", scrollY.subscribe(scroll));
    return () => listening.abort();
  }, [view, scrollY]);

  const hasActuators = useMemo(
    () => outline.tracks.some((track) => actuatorsOf(track, outline).length > 0),
    [outline],
  );
  return (
    <section ref={side} className={`timeline-side ${hasActuators ? "wide" : ""}`} aria-label="Tracks">
      <div className="track-columns" style={{ height: useStore(view.barHeight) }}>
        <span className="grow">Track</span>
        {hasActuators && <span className="track-actuator">Actuator</span>}
        <span className="track-switch">Mute</span>
        <span className="track-switch">Solo</span>
      </div>
      <div className="track-window">
        <ul ref={list}>
          {outline.tracks.slice(first, end).map((track, offset) => (
            <TrackHeader
              key={first + offset}
              index={first + offset}
              track={track}
              outline={outline}
              hasActuators={hasActuators}
              isCurrent={view.lanes.focusedTrack === first + offset || selected.includes(first + offset)}
            />
          ))}
        </ul>
      </div>
    </section>
  );
}
