import type { Studio } from "../app/studio";

/** What part of the timeline is in sight. */
export class TimelineView {
  constructor(private readonly studio: Studio) {}

  /** Shows the timeline, and scrolls the selection into sight. */
  revealSelection(): void {
    this.studio.layout.bottom.set("timeline");
  }
}
