import { chordOf, takesKey } from "../app/shortcuts";
import type { Studio } from "../app/studio";
import { millisecondsOf } from "../core/time";

/** What is copied is a score, as text. It goes to the system's clipboard too, where the browser allows. */
export class Clipboard {
  private kept = "";
  /** Whether the system's clipboard has had what was last copied here. */
  private isShared = true;

  constructor(private readonly studio: Studio) {
    // A paste event brings the system's clipboard with no question asked, and marked text is the browser's to copy.
    window.addEventListener(
      "keydown",
      (event) => {
        const chord = chordOf(event);
        const isBrowsers = chord === "Mod+V" || (chord === "Mod+C" && getSelection()?.isCollapsed === false);
        if (isBrowsers && !takesKey(event)) event.stopPropagation();
      },
      true,
    );
    window.addEventListener("paste", (event) => {
      const isForText = document.querySelector(
        "dialog[open], :is(textarea, input:not([type=checkbox])):focus",
      );
      if (isForText || event.defaultPrevented || event.clipboardData?.files.length) return;
      this.pasteEither(
        event.clipboardData?.getData("text/plain") ?? "",
        studio.transport.cursor.get().written_ms,
      );
    });
  }

  copy(): void {
    this.kept = this.copied();
    this.isShared = false;
    navigator.clipboard?.writeText(this.kept).then(
      () => {
        this.isShared = true;
      },
      () => undefined, // It can still be pasted here.
    );
  }

  async paste(timeMs: number): Promise<void> {
    const shared = this.isShared ? await navigator.clipboard?.readText().catch(() => "") : "";
    this.pasteEither(shared ?? "", timeMs);
  }

  /** Straight after the selection. The clipboard is left alone. */
  duplicate(): void {
    const { editor, view } = this.studio;
    const { start_ms: startMs, end_ms: end } = editor.selection.get();
    if (startMs === null || end === null) return;
    const endMs = millisecondsOf(end);
    const timeMs = endMs > startMs && Number.isFinite(endMs) ? endMs : startMs + view.snapping.frameMs;
    this.insert("duplicate", this.copied(), timeMs);
  }

  private pasteEither(shared: string, timeMs: number): void {
    const text = (this.isShared && shared) || this.kept;
    if (text) this.insert("paste", text, timeMs);
    else this.studio.notices.say("nothing has been copied yet");
  }

  private copied(): string {
    return this.studio.core.call<string>("editor.copy", { path: this.studio.files.path.get() });
  }

  private insert(label: string, text: string, timeMs: number): void {
    const { editor, files, view } = this.studio;
    const place = { time_ms: timeMs, path: files.path.get(), ripple: view.ripples.get() };
    if (editor.apply(label, { type: "paste", text, ...place })) view.lanes.revealSelection();
  }
}
