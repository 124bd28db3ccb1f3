import { createContext, useContext } from "react";
import { Assets } from "../cast/assets";
import { Cast } from "../cast/cast";
import { Clips } from "../clips/clips";
import type { Core } from "../core/core";
import { Editor } from "../editor/editor";
import { addHistoryCommands } from "../editor/historyCommands";
import { addExportCommand } from "../export/ExportButton";
import { Files } from "../files/files";
import type { Site } from "../files/site";
import { Problems } from "../problems/problems";
import { addPublishCommand } from "../publish/PublishDialog";
import { Sounds } from "../sound/sounds";
import { Stage } from "../stage/stage";
import { TimelineView } from "../timeline/view";
import { Transport } from "../transport/transport";
import { Voice } from "../voice/voice";
import { Carry } from "./carry";
import { Commands } from "./commands";
import { Dialogs } from "./dialogs";
import { Layout } from "./layout";
import { Notices } from "./notices";

/** The parts of the page that outlive any panel. While a part is being made, it may use only those above it. */
export class Studio {
  readonly notices = new Notices();
  readonly dialogs = new Dialogs();
  readonly commands = new Commands(this.notices);
  readonly layout = new Layout();
  readonly carry = new Carry();
  readonly editor: Editor;
  readonly files: Files;
  readonly assets: Assets;
  readonly cast: Cast;
  readonly clips: Clips;
  readonly problems: Problems;
  readonly sounds: Sounds;
  readonly transport: Transport;
  readonly stage: Stage;
  readonly voice: Voice;
  readonly view: TimelineView;

  constructor(
    readonly core: Core,
    site: Site,
  ) {
    this.editor = new Editor(core, this.notices);
    this.files = new Files(this, site);
    this.assets = new Assets(this);
    this.cast = new Cast(this);
    addHistoryCommands(this);
    this.clips = new Clips(this);
    this.problems = new Problems(this);
    addExportCommand(this);
    addPublishCommand(this);
    this.sounds = new Sounds(this);
    this.transport = new Transport(this);
    this.stage = new Stage(this);
    this.voice = new Voice(this);
    this.view = new TimelineView(this);
  }
}

export const StudioContext = createContext<Studio | null>(null);

export function useStudio(): Studio {
  const studio = useContext(StudioContext);
  if (!studio) throw new Error("a panel is outside the studio");
  return studio;
}
