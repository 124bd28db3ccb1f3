import { ListVideoIcon, SplineIcon } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { useStudio } from "../app/studio";
import { Empty } from "../ui/Empty";
import { NumberInput } from "../ui/NumberInput";
import { useStore } from "../ui/store";
import { TextInput } from "../ui/TextInput";
import { clamp } from "./axis";

/** What a gesture says beside the pointer. It changes at every move, so React leaves it alone. */
export function RemarkBubble(): ReactNode {
  const { view } = useStudio();
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () =>
      view.gestures.remark.subscribe(() => {
        const bubble = element.current;
        const remark = view.gestures.remark.get();
        if (!bubble) return;
        bubble.hidden = !remark;
        if (!remark) return;
        const isRefusal = "refusal" in remark;
        bubble.classList.toggle("refused", isRefusal);
        bubble.textContent = isRefusal
          ? [remark.refusal.cause, remark.refusal.remedy].filter(Boolean).join(": ")
          : remark.text;
        const x = clamp(remark.at.x, 0, view.axis.widthPx);
        const y = clamp(remark.at.y < 80 ? remark.at.y + 36 : remark.at.y - 40, 0, view.height - 28);
        bubble.style.translate = `calc(${x}px - ${(100 * x) / view.axis.widthPx}%) ${y}px`;
      }),
    [view],
  );
  return <div ref={element} className="remark" hidden />;
}

/** A repeat's count or a marker's name, typed where it stands. */
export function BarField(): ReactNode {
  const { editor, view } = useStudio();
  const field = useStore(view.bar.field);
  if (!field) return null;
  const shared = {
    autoFocus: true,
    onBlur: () => view.bar.field.set(null),
  };
  const width = "repeat" in field ? 56 : 140;
  return (
    <div
      className="bar-field"
      style={{ left: clamp(field.x, 0, view.axis.widthPx - width), top: field.y, width }}
    >
      {"repeat" in field ? (
        <NumberInput
          label="Count of the repeat"
          value={field.count}
          onCommit={(count) =>
            editor.apply("change count", { type: "set_repeat", repeat: field.repeat, count })
          }
          {...shared}
        />
      ) : (
        <TextInput
          label="Name of the marker"
          value={field.name}
          onCommit={(name) =>
            editor.apply("rename marker", { type: "rename_marker", marker: field.marker, name })
          }
          {...shared}
        />
      )}
    </div>
  );
}

export function EmptyHint({ showsCurves }: { showsCurves: boolean }): ReactNode {
  const { editor, view } = useStudio();
  const { tracks } = useStore(editor.outline);
  const { lines } = useStore(view.curves.channels.listing);
  if (!showsCurves) {
    return (
      tracks.length === 0 && (
        <Empty icon={ListVideoIcon} title="This timeline is empty">
          Drag an effect or a sound here from the library, or add a track.
        </Empty>
      )
    );
  }
  if (lines.some(({ isShown }) => isShown)) return null;
  return (
    <Empty icon={SplineIcon} title={lines.length > 0 ? "No channel is shown" : "This timeline has no curves"}>
      {lines.length > 0
        ? "Tick one in the list."
        : "Add a curve track, or pick a curve or a contour in the library."}
    </Empty>
  );
}
