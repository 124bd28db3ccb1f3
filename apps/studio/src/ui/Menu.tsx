import { CheckIcon, type LucideIcon } from "lucide-react";
import { Fragment, type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { Button, type ButtonProps } from "./Button";
import { Keys } from "./Keys";
import { moveFocus } from "./moveFocus";

export interface MenuItem {
  label: string;
  run(): unknown;
  icon?: LucideIcon;
  chord?: string;
  checked?: boolean;
  disabled?: boolean;
  /** It begins a new section, which may have a heading. */
  divided?: boolean | string;
}

interface Props {
  items: MenuItem[];
  /** Where its corner goes in the window, if there is room. */
  at: { x: number; y: number };
  onClose(): void;
}

export function Menu({ items, at, onClose }: Props): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const menu = element.current;
    if (!menu) return;
    const before = document.activeElement;
    menu.showPopover();
    menu.style.left = `${Math.max(4, Math.min(at.x, innerWidth - menu.offsetWidth - 4))}px`;
    menu.style.top = `${Math.max(4, Math.min(at.y, innerHeight - menu.offsetHeight - 4))}px`;
    menu.focus();
    return () => {
      if (before instanceof HTMLElement && menu.contains(document.activeElement)) before.focus();
    };
  }, [at.x, at.y]);

  const press = (event: KeyboardEvent<HTMLElement>): void => {
    event.stopPropagation();
    if (event.key === "Escape" || event.key === "Tab") {
      event.preventDefault();
      onClose();
    }
    moveFocus(event, "button:enabled");
  };
  return (
    <div
      ref={element}
      className="menu"
      role="menu"
      popover="manual"
      tabIndex={-1}
      onKeyDown={press}
      onBlur={(event) => event.currentTarget.contains(event.relatedTarget) || onClose()}
    >
      {items.map(({ label, run, icon, chord, checked, disabled, divided }, index) => {
        const Icon = checked ? CheckIcon : icon;
        const role =
          checked === undefined
            ? { role: "menuitem" }
            : { role: "menuitemcheckbox", "aria-checked": checked };
        return (
          <Fragment key={index}>
            {divided && index > 0 && <hr />}
            {typeof divided === "string" && <p className="heading">{divided}</p>}
            <button
              type="button"
              className="row"
              {...role}
              disabled={disabled}
              onClick={() => {
                onClose();
                run();
              }}
            >
              {Icon ? <Icon aria-hidden /> : <span className="lucide" />}
              <span className="grow">{label}</span>
              <Keys chord={chord} />
            </button>
          </Fragment>
        );
      })}
    </div>
  );
}

export function MenuButton({ items, ...button }: ButtonProps & { items(): MenuItem[] }): ReactNode {
  const [at, setAt] = useState<{ x: number; y: number } | null>(null);
  return (
    <>
      <Button
        aria-haspopup="menu"
        aria-expanded={at !== null}
        // An open menu keeps the focus, so that this click closes it and does not open it again.
        onMouseDown={(event) => at && event.preventDefault()}
        onClick={(event) => {
          const { left, bottom } = event.currentTarget.getBoundingClientRect();
          setAt(at ? null : { x: left, y: bottom + 4 });
        }}
        {...button}
      />
      {at && <Menu items={items()} at={at} onClose={() => setAt(null)} />}
    </>
  );
}
