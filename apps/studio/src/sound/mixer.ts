import type { Studio } from "../app/studio";
import { preference } from "../ui/store";
import { Bus } from "./bus";
import { Sounding } from "./sounding";

/** A file that the clip plays. */
interface Entry {
  path: string;
  is_media: boolean;
  start_ms: number;
  volume: number;
}

/** Part of one pass through the clip. Its times are positions in that, and position 0 falls at `originS`. */
export interface Stretch {
  originS: number;
  fromMs: number;
  toMs: number;
}

const grain = { leadS: 0.015, lengthMs: 90 };
const touchVolume = 0.5;
const longestTouchS = 0.9;

/** Puts the clip's files and touch on the audio clock. */
export class Mixer {
  readonly hearsTouch = preference<boolean>("hear-touch", true);
  private readonly soundings = new Map<Sounding, { key: string; originS: number; isMedia: boolean }>();
  private touch?: Bus;
  private grainEndsS = 0;

  constructor(private readonly studio: Studio) {
    this.hearsTouch.subscribe(() => this.endTouch());
  }

  /** Starts the files that begin in the stretch. */
  cue(stretch: Stretch): void {
    for (const entry of this.entries(stretch, false)) this.start(entry, stretch);
  }

  /** The same at the start of a pass, or after an edit: what should be under way is, and nothing else. */
  cueAfresh(stretch: Stretch): void {
    const due = this.entries(stretch, true);
    const keys: (string | null)[] = due.map(keyOf);
    for (const [sounding, { key, originS }] of this.soundings) {
      if (originS !== stretch.originS || Number.isFinite(sounding.bus.endsAtS)) continue;
      const index = keys.indexOf(key);
      if (index >= 0) keys[index] = null;
      else sounding.bus.end(originS + stretch.fromMs / 1000);
    }
    for (const entry of due.filter((_, index) => keys[index] !== null)) this.start(entry, stretch);
  }

  /** Stretches that meet are joined to the sample. */
  cueTouch({ originS, fromMs, toMs }: Stretch): void {
    const { core, sounds } = this.studio;
    if (!this.hearsTouch.get() || !core.call<boolean>("touch.is_present")) return;
    const { sampleRate, currentTime } = sounds.output.context;
    const endS = originS + toMs / 1000;
    const first = Math.round(
      sampleRate * Math.max(originS + fromMs / 1000, currentTime, endS - longestTouchS),
    );
    const frames = Math.round(sampleRate * endS) - first;
    if (frames <= 0) return;
    const from_ms = 1000 * (first / sampleRate - originS);
    const { bytes } = core.request("touch.sound", {
      from_ms,
      frames,
      rate_hz: sampleRate,
      fresh: !this.touch,
    });
    const buffer = new AudioBuffer({ length: frames, sampleRate });
    buffer.copyToChannel(new Float32Array(bytes.buffer), 0);
    this.touch ??= new Bus(sounds.output, touchVolume);
    this.touch.play(buffer, first / sampleRate);
  }

  /** Sounds a moment of the clip, unless the last such is less than half over. */
  soundGrain(fromMs: number): void {
    const { output } = this.studio.sounds;
    void output.wake();
    const startS = output.context.currentTime + grain.leadS;
    if (startS < this.grainEndsS - grain.lengthMs / 2000) return;
    const stretch = { originS: startS - fromMs / 1000, fromMs, toMs: fromMs + grain.lengthMs };
    this.grainEndsS = startS + grain.lengthMs / 1000;
    this.endAll(startS);
    this.cueAfresh(stretch);
    this.cueTouch(stretch);
    this.endAll(this.grainEndsS);
  }

  /** Media tracks follow the cursor, while sound cues ring on. */
  endMedia(atS: number): void {
    for (const [sounding, { isMedia }] of this.soundings) if (isMedia) sounding.bus.end(atS);
  }

  /** Without a time, at once. */
  endAll(atS?: number): void {
    for (const sounding of this.soundings.keys()) sounding.bus.end(atS);
    this.endTouch(atS);
  }

  private endTouch(atS?: number): void {
    this.touch?.end(atS);
    this.touch = undefined;
  }

  private entries({ fromMs, toMs }: Stretch, begun: boolean): Entry[] {
    return this.studio.core.call<Entry[]>("media.soundings", { from_ms: fromMs, to_ms: toMs, begun });
  }

  private start(entry: Entry, { originS, fromMs }: Stretch): void {
    const { files, sounds } = this.studio;
    const path = entry.is_media ? files.resolve(entry.path) : entry.path;
    if (entry.start_ms + sounds.longestMs(path) < fromMs) return;
    const startS = originS + entry.start_ms / 1000;
    const fromS = Math.max(startS, originS + fromMs / 1000);
    const sounding = new Sounding(sounds.output, sounds.toHear(path), startS, fromS, entry.volume);
    this.soundings.set(sounding, { key: keyOf(entry), originS, isMedia: entry.is_media });
    void this.studio.notices.attempt(() => sounding.over.finally(() => this.soundings.delete(sounding)));
  }
}

function keyOf({ path, start_ms, volume }: Entry): string {
  return `${start_ms} ${volume} ${path}`;
}
