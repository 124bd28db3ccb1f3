import { XIcon } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { Button } from "./Button";

interface Props {
  title: string;
  width?: number;
  footer?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

/** Modal. What is marked `data-autofocus` gets the focus, which goes back afterwards. */
export function Dialog({ title, width = 480, footer, onClose, children }: Props): ReactNode {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      className="dialog"
      style={{ width }}
      aria-label={title}
      onCancel={(event) => event.target === element.current && onClose()}
    >
      <header>
        <h2>{title}</h2>
        <Button icon={XIcon} label="Close" onClick={() => onClose()} />
      </header>
      <div className="dialog-body">{children}</div>
      {footer && <footer>{footer}</footer>}
    </dialog>
  );
}
