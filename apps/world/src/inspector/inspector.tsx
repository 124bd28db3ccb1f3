import { createContext, useContext } from "react";
import { Dialogs } from "studio/app/dialogs";
import type { Theme } from "studio/app/layout";
import { Notices } from "studio/app/notices";
import { download } from "studio/files/bytes";
import { preference, type Store } from "studio/ui/store";
import { Camera } from "./camera";
import { Legend } from "./legend";
import type { Login } from "./login";
import { type Mark, Operator, type SnapshotFormat } from "./operator";
import { RevokeDialog } from "./RevokeDialog";
import { patternCorners } from "./shards";
import { Watch } from "./watch";

/** All that the page knows and does under one token. */
export class Inspector {
  readonly watch: Watch;
  readonly legend: Legend;
  readonly camera = new Camera();
  readonly dialogs = new Dialogs();
  readonly notices = new Notices();
  readonly showsAllQueries = preference<boolean>("inspector-queries", true);
  readonly showsShards = preference<boolean>("inspector-shards", true);
  private readonly operator: Operator;

  constructor(
    token: string,
    readonly login: Login,
    readonly theme: Store<Theme>,
  ) {
    this.operator = new Operator(token);
    this.watch = new Watch(this.operator, (cause) => login.leave(cause));
    this.legend = new Legend(this.watch.overview);
  }

  selectedMark(): Mark | undefined {
    const selection = this.watch.selection.get();
    if (selection?.kind !== "entity") return undefined;
    return this.watch.overview.get()?.entities.find(({ id }) => id === selection.id);
  }

  fitMap(): void {
    const { cluster, entities } = this.watch.overview.get() ?? {};
    this.camera.fit(cluster && entities?.length === 0 ? patternCorners(cluster) : this.legend.shownMarks());
  }

  async kick(worker: string): Promise<void> {
    const answer = await this.dialogs.ask({
      title: `Kick ${worker}?`,
      text: "It is disconnected, and what it writes passes to other workers. It may connect again, unless you revoke its token. That ends every connection made with the token, and cannot be undone.",
      answers: [
        { value: "revoke", label: "Kick and revoke token", danger: true },
        { value: "kick", label: "Kick" },
      ],
    });
    if (!answer) return;
    await this.notices.attempt(async () => {
      const { revoked } = await this.operator.kick(worker, answer === "revoke");
      this.notices.say(`kicked ${worker}${revoked ? ", and revoked its token" : ""}`);
    }, `Could not kick ${worker}`);
  }

  async revoke(): Promise<void> {
    const token = await this.dialogs.show<string>((close) => <RevokeDialog onClose={close} />);
    if (!token) return;
    await this.notices.attempt(async () => {
      await this.operator.revoke(token);
      this.notices.say("the token is revoked");
    }, "Could not revoke the token");
  }

  takeSnapshot(format: SnapshotFormat): Promise<void> {
    return this.notices.attempt(async () => {
      const moment = new Date().toISOString().replace(/:|\.\d+/g, "");
      download(
        `world-${moment}.${format === "json" ? "json" : "snapshot"}`,
        await this.operator.snapshot(format),
      );
    }, "Could not take a snapshot");
  }
}

export const InspectorContext = createContext<Inspector | null>(null);

export function useInspector(): Inspector {
  const inspector = useContext(InspectorContext);
  if (!inspector) throw new Error("this part of the page is outside an InspectorContext");
  return inspector;
}
