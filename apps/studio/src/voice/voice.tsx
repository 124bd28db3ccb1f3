import "./voice.css";
import type { Studio } from "../app/studio";
import type { Bytes } from "../core/core";
import { Fault } from "../core/diagnostic";
import { download } from "../files/bytes";
import { Store } from "../ui/store";
import { type Listener, Microphone } from "./microphone";
import { OfferDialog } from "./OfferDialog";
import { RecordDialog } from "./RecordDialog";
import { Recorder } from "./recorder";

const takeName = "recording.wav";
const lostMicrophone = new Fault({ cause: "the microphone has stopped" });

/** Sound into a score or a character: from a file, a recording or a live microphone. */
export class Voice {
  /** The microphone that drives the character. */
  readonly live = new Store<Microphone | null>(null);
  private letGo?: () => void;
  /** The browser may be asking the user. */
  private isOpening = false;

  constructor(private readonly studio: Studio) {
    studio.commands.add(
      {
        id: "voice.record",
        group: "Voice",
        label: "Record a voice",
        keys: ["Alt+R"],
        run: () => this.record(),
      },
      {
        id: "voice.live",
        group: "Voice",
        label: "Live microphone",
        keys: ["Alt+M"],
        checked: () => this.live.get() !== null,
        run: () => (this.live.get() ? this.endLive() : this.beginLive()),
      },
      {
        id: "voice.fromFile",
        group: "Voice",
        label: "Make a performance or touch of a file…",
        divided: true,
        enabled: () => studio.sounds.media.get().length > 0,
        run: () => this.pick(),
      },
    );
  }

  /** Asks what to make of an audio, video or MIDI file of the folder, and makes it. */
  async offer(path: string): Promise<void> {
    this.studio.transport.stop();
    await this.studio.dialogs.show((close) => <OfferDialog path={path} close={() => close()} />);
  }

  private async pick(): Promise<void> {
    const { dialogs, sounds } = this.studio;
    const options = sounds.media.get().map((value) => ({ value }));
    const path = await dialogs.choose("Choose a sound or a song", options);
    if (path !== undefined) await this.offer(path);
  }

  private async record(): Promise<void> {
    const { notices, transport } = this.studio;
    transport.stop();
    const recorder = await this.open(() => Recorder.start(() => notices.fail(lostMicrophone)));
    if (!recorder) return;
    const object = (event: Event): void => event.preventDefault();
    window.addEventListener("beforeunload", object);
    const path = await this.take(recorder).finally(() => window.removeEventListener("beforeunload", object));
    if (path !== null) await this.offer(path);
  }

  /** Records until the user stops it. Gives the file's path, if the folder now has one. */
  private async take(recorder: Recorder): Promise<string | null> {
    const { core, dialogs } = this.studio;
    const answer = await dialogs.show<"keep" | "discard">((close) => (
      <RecordDialog recorder={recorder} close={close} />
    ));
    recorder.microphone.close();
    if (answer === "discard" || recorder.elapsedMs.get() === 0) return null;
    return this.keepOrDownload(await recorder.finish(core));
  }

  private async keepOrDownload(wav: Bytes): Promise<string | null> {
    const { files, notices } = this.studio;
    try {
      return await files.keep(takeName, wav);
    } catch (error) {
      download(takeName, wav);
      notices.fail(error, "The recording could not be kept, so it was downloaded");
      return null;
    }
  }

  private async beginLive(): Promise<void> {
    const { core, notices, transport } = this.studio;
    const fail = (error: unknown): void => {
      this.endLive();
      notices.fail(error);
    };
    const listener: Listener = {
      hear(samples, format) {
        try {
          core.call("voice.follow_live", format, samples);
        } catch (error) {
          fail(error);
        }
      },
      lost: () => fail(lostMicrophone),
    };
    const microphone = await this.open(() => Microphone.open(listener));
    if (!microphone) return;
    this.letGo = transport.keepLive();
    this.live.set(microphone);
  }

  private endLive(): void {
    this.live.get()?.close();
    this.live.set(null);
    this.studio.core.call("voice.end_live");
    this.letGo?.();
  }

  /** Null while another is being opened. */
  private async open<Opened>(opening: () => Promise<Opened>): Promise<Opened | null> {
    if (this.isOpening) return null;
    this.isOpening = true;
    try {
      return await opening();
    } finally {
      this.isOpening = false;
    }
  }
}
