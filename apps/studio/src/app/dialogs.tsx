import type { ReactNode } from "react";
import { Button } from "../ui/Button";
import { Chooser, type Option } from "../ui/Chooser";
import { Dialog } from "../ui/Dialog";
import { Store } from "../ui/store";

export interface Question<Answer> {
  title: string;
  text: ReactNode;
  /** The last is the usual one, and has the focus. */
  answers: { value: Answer; label: string; danger?: boolean }[];
}

export class Dialogs {
  readonly open = new Store<{ id: number; content: ReactNode }[]>([]);
  private lastId = 0;

  /** `render` gives a `Dialog`. The result is undefined if that is dismissed. */
  show<Answer = never>(render: (close: (answer?: Answer) => void) => ReactNode): Promise<Answer | undefined> {
    const id = ++this.lastId;
    return new Promise((resolve) => {
      const content = render((answer) => {
        this.open.set(this.open.get().filter((dialog) => dialog.id !== id));
        resolve(answer);
      });
      this.open.set([...this.open.get(), { id, content }]);
    });
  }

  /** With `takesAnyText`, what is typed may be chosen too. */
  choose(title: string, options: Option[], { takesAnyText = false } = {}): Promise<string | undefined> {
    return this.show<string>((close) => (
      <Chooser title={title} options={options} takesAnyText={takesAnyText} onClose={close} />
    ));
  }

  ask<Answer extends string>({ title, text, answers }: Question<Answer>): Promise<Answer | undefined> {
    return this.show<Answer>((close) => (
      <Dialog
        title={title}
        onClose={close}
        footer={
          <>
            <Button onClick={() => close()}>Cancel</Button>
            {answers.map(({ value, label, danger }, index) => (
              <Button
                key={value}
                look={danger ? "danger" : index === answers.length - 1 ? "primary" : "plain"}
                data-autofocus={index === answers.length - 1 || undefined}
                onClick={() => close(value)}
              >
                {label}
              </Button>
            ))}
          </>
        }
      >
        {text}
      </Dialog>
    ));
  }
}
