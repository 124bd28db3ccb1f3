import type { Studio } from "../app/studio";

export class Voice {
  constructor(private readonly studio: Studio) {}

  /** Asks what to make of an audio, video or MIDI file of the folder, and makes it. */
  async offer(path: string): Promise<void> {
    await this.studio.sounds.addTrack(path);
  }
}
