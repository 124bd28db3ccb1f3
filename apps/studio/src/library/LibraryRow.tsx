import { CopyIcon, PencilIcon, PlayIcon, RocketIcon, Trash2Icon } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { useStudio } from "../app/studio";
import { BadgeIcon } from "../editor/BadgeIcon";
import { Menu, type MenuItem } from "../ui/Menu";
import { useStore } from "../ui/store";
import { TextInput } from "../ui/TextInput";
import { type Entry, launch } from "./entries";

export function LibraryRow({ entry, isCurrent }: { entry: Entry; isCurrent: boolean }): ReactNode {
  const studio = useStudio();
  const { editor, carry, transport } = studio;
  const { name, detail, badge, cargo, timeline } = entry;
  const carried = useStore(carry.cargo);
  const [menuAt, setMenuAt] = useState<{ x: number; y: number } | null>(null);
  const [isRenaming, setRenaming] = useState(false);
  const isMedia = "media" in cargo;
  const takesDrop =
    timeline !== undefined && carried !== null && !("effect" in carried && carried.effect === name);

  const open = (): void => {
    if (timeline !== undefined) editor.show(timeline);
    else if (!isMedia) editor.inspect({ effect: name });
  };
  const rename = (to: string): void => {
    if (editor.apply("rename", { type: "rename", name, to }) && timeline === undefined)
      editor.inspect({ effect: to });
  };
  const own: MenuItem[] = [
    ...(timeline === undefined
      ? [{ label: "Try it", icon: PlayIcon, run: () => transport.audition(name) }]
      : []),
    { label: "Rename", icon: PencilIcon, chord: "F2", divided: true, run: () => setRenaming(true) },
    { label: "Duplicate", icon: CopyIcon, run: () => editor.apply("duplicate", { type: "duplicate", name }) },
    {
      label: "Delete",
      icon: Trash2Icon,
      chord: "Delete",
      run: () => editor.apply(`delete ${name}`, { type: "remove_named", name }),
    },
  ];
  const items: MenuItem[] = [
    {
      label: "Add to the shown timeline",
      icon: RocketIcon,
      chord: "Shift+Enter",
      run: () => launch(studio, cargo),
    },
    ...(isMedia
      ? [
          {
            label: "Make a performance or touch of it…",
            run: () => studio.notices.attempt(() => studio.voice.offer(name)),
          },
        ]
      : own),
  ];
  const press = (event: KeyboardEvent): void => {
    const item = items.find(({ chord }) => chord === (event.shiftKey ? `Shift+${event.key}` : event.key));
    if (!item) return;
    event.preventDefault();
    item.run();
  };

  if (isRenaming)
    return (
      <div className="row">
        <BadgeIcon badge={badge} />
        <TextInput
          label={`New name of ${name}`}
          value={name}
          autoFocus
          onCommit={rename}
          onBlur={() => setRenaming(false)}
        />
      </div>
    );
  return (
    <>
      <button
        type="button"
        className={takesDrop ? "row takes-drop" : "row"}
        aria-label={name}
        aria-current={isCurrent}
        title={`${badge.title}: ${name}`}
        tabIndex={isCurrent ? 0 : -1}
        onClick={open}
        onDoubleClick={() => timeline === undefined && launch(studio, cargo)}
        onKeyDown={press}
        onPointerDown={(event) => carry.lift(event, cargo)}
        onPointerUp={() => takesDrop && launch(studio, carried, timeline)}
        onContextMenu={(event) => {
          event.preventDefault();
          setMenuAt({ x: event.clientX, y: event.clientY });
        }}
      >
        <BadgeIcon badge={badge} />
        <span className="grow">{name}</span>
        <span className="faint">{detail}</span>
      </button>
      {menuAt && <Menu items={items} at={menuAt} onClose={() => setMenuAt(null)} />}
    </>
  );
}
