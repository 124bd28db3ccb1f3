import type { Studio } from "../app/studio";
import { type Diagnostic, diagnosticOf } from "../core/diagnostic";
import { preference, Store } from "../ui/store";
import { puppetPicture, screenPicture } from "./flatPictures";
import { Orbit } from "./orbit";
import type { Picture, Size } from "./picture";
import { Posing } from "./posing";
import { Recorder } from "./recorder";
import { addStageCommands } from "./stageCommands";
import type { Camera3d, Theatre } from "./three/theatre";

export type Showing =
  | { state: "loading" | "no model" | "no webgl" }
  | { state: "failed"; fault: Diagnostic }
  | { state: "ready"; picture: Picture; camera?: Camera3d; lacksWebGl?: boolean };

/** The live picture of the character. It draws only when there is something new to show. */
export class Stage {
  readonly showing = new Store<Showing>({ state: "loading" });
  /** Whether the robot's bare screen, or an avatar's face, is shown in place of its whole body. */
  readonly robotCloseUp = new Store(false);
  readonly avatarCloseUp = new Store(true);
  readonly eyeColour = preference<string>("eye-colour", "default");
  readonly orbit = new Orbit();
  /** It rises after each drawing. Only then can a WebGL canvas be copied. */
  readonly drawn = new Store(0);
  readonly posing: Posing;
  readonly recorder: Recorder;
  private room: Size | null = null;
  private theatre?: Promise<Theatre | null>;
  private subject = "";
  private requests = 0;
  private pendingDraw = 0;

  constructor(private readonly studio: Studio) {
    const { assets, cast, editor, layout, notices, transport } = studio;
    this.posing = new Posing(studio, () => this.invalidate());
    this.recorder = new Recorder(studio, this);
    addStageCommands(studio, this);
    for (const store of [cast.actor, this.robotCloseUp, this.posing.active])
      store.subscribe(() => this.recast());
    for (const store of [transport.frame, transport.playing, layout.theme, this.eyeColour, this.orbit.turn])
      store.subscribe(() => this.invalidate());
    this.avatarCloseUp.subscribe(() => this.invalidate());
    for (const store of [editor.outline, assets.revision])
      store.subscribe(() => void notices.attempt(() => this.loadSprites()));
  }

  /** The pixels that the panel has for the picture, or null while there is no panel. */
  setRoom(room: Size | null): void {
    this.room = room;
    this.recast();
    this.invalidate();
  }

  invalidate(): void {
    this.pendingDraw ||= requestAnimationFrame(() => this.draw());
  }

  /** At once. Gives the canvas, or null if there is no picture. */
  draw(size = this.recorder.size ?? this.room): HTMLCanvasElement | null {
    cancelAnimationFrame(this.pendingDraw);
    this.pendingDraw = 0;
    const showing = this.showing.get();
    if (showing.state !== "ready" || !size || size.width < 1 || size.height < 1) return null;
    try {
      showing.picture.draw(size);
    } catch (error) {
      this.show({ state: "failed", fault: diagnosticOf(error) });
      return null;
    }
    this.drawn.set(this.drawn.get() + 1);
    return showing.picture.canvas;
  }

  private get showsBareScreen(): boolean {
    return this.robotCloseUp.get() && !this.posing.active.get();
  }

  private recast(): void {
    const { model, model_revision, model_source } = this.studio.cast.actor.get();
    const subject = model === "robot" ? `robot ${this.showsBareScreen}` : `${model} ${model_revision}`;
    if (!this.room || subject === this.subject) return;
    this.subject = subject;
    const request = ++this.requests;
    this.show({ state: "loading" });
    this.orbit.reset();
    this.studio.core.call("stage.avatar_release");
    void this.prepare()
      .catch((error): Showing => ({ state: "failed", fault: { ...diagnosticOf(error), file: model_source } }))
      .then((showing) => {
        if (request === this.requests) this.show(showing);
        else if (showing.state === "ready") showing.picture.dispose();
      });
  }

  private async prepare(): Promise<Showing> {
    const { cast, core, transport } = this.studio;
    const actor = cast.actor.get();
    if (actor.model === "none") return { state: "no model" };
    if (actor.model === "puppet")
      return { state: "ready", picture: puppetPicture(core, transport.playing.get) };
    if (actor.model === "robot" && this.showsBareScreen)
      return { state: "ready", picture: screenPicture(core, this.eyeColour) };

    this.theatre ??= import("./three/theatre").then(({ Theatre }) => Theatre.open(this.studio, this));
    const theatre = await this.theatre;
    if (theatre) return { state: "ready", picture: await theatre.pictureOf(actor), camera: theatre };
    if (actor.model === "gltf") return { state: "no webgl" };
    return { state: "ready", picture: screenPicture(core, this.eyeColour), lacksWebGl: true };
  }

  private show(showing: Showing): void {
    const before = this.showing.get();
    if (before.state === "ready") before.picture.dispose();
    this.showing.set(showing);
    this.invalidate();
  }

  private async loadSprites(): Promise<void> {
    const { core, files, notices, transport } = this.studio;
    const { value: hasChanged, report } = await core.withFiles(files.read, () =>
      core.request<boolean>("stage.load_sprites"),
    );
    notices.tell(report);
    if (!hasChanged) return;
    transport.refresh();
    this.invalidate();
  }
}
