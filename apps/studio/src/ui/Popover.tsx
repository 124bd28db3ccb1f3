import {
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
  useEffect,
  useLayoutEffect,
  useRef,
} from "react";

interface Props {
  label: string;
  className: string;
  /** The button that opens and closes it. */
  anchor: RefObject<HTMLElement | null>;
  onClose(): void;
  children: ReactNode;
}

/** A menu that holds controls, and so stays open until Escape or a press elsewhere. */
export function Popover({ label, className, anchor, onClose, children }: Props): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [popover, button] = [element.current, anchor.current];
    if (!popover || !button) return;
    const { top, right, bottom } = button.getBoundingClientRect();
    const opensUpwards = top > innerHeight - bottom;
    Object.assign(popover.style, {
      right: `${Math.max(4, innerWidth - right)}px`,
      maxHeight: `${(opensUpwards ? top : innerHeight - bottom) - 8}px`,
      ...(opensUpwards ? { bottom: `${innerHeight - top + 4}px` } : { top: `${bottom + 4}px` }),
    });
    popover.showPopover();
    popover.focus();
    return () => {
      if (popover.contains(document.activeElement)) button.focus();
    };
  }, [anchor]);

  useEffect(() => {
    const listening = new AbortController();
    const closeIfElsewhere = ({ target }: PointerEvent): void => {
      if (!(target instanceof Node) || [element, anchor].some(({ current }) => current?.contains(target)))
        return;
      // What is being typed is taken in as it loses the focus.
      anchor.current?.focus();
      onClose();
    };
    addEventListener("pointerdown", closeIfElsewhere, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [anchor, onClose]);

  const press = (event: KeyboardEvent): void => {
    event.stopPropagation();
    if (event.key === "Escape") onClose();
  };
  return (
    <div
      ref={element}
      className={`menu ${className}`}
      role="dialog"
      aria-label={label}
      popover="manual"
      tabIndex={-1}
      onKeyDown={press}
      // Enter takes the focus from a field, and the keys would then go to the page.
      onBlur={(event) => event.relatedTarget === null && document.hasFocus() && event.currentTarget.focus()}
    >
      {children}
    </div>
  );
}
