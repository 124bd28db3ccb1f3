import type { Studio } from "../app/studio";
import type { Stage } from "./stage";

export function addStageCommands({ commands, cast, notices }: Studio, stage: Stage): void {
  const { posing, recorder, orbit } = stage;
  const isRobot = (): boolean => cast.actor.get().model === "robot";
  const closeUp = () => (isRobot() ? stage.robotCloseUp : stage.avatarCloseUp);
  const hasPicture = (): boolean => stage.showing.get().state === "ready";
  commands.add(
    {
      id: "stage.close-up",
      group: "Stage",
      label: "Show the face alone",
      divided: true,
      enabled: () => (isRobot() ? !posing.active.get() : cast.actor.get().model === "gltf"),
      checked: () => closeUp().get(),
      run: () => {
        closeUp().set(!closeUp().get());
        orbit.reset();
      },
    },
    {
      id: "stage.reset-camera",
      group: "Stage",
      label: "Reset the camera",
      enabled: () => !orbit.isUsual,
      run: () => orbit.reset(),
    },
    {
      id: "stage.pose",
      group: "Stage",
      label: "Pose Vector",
      keys: ["P"],
      divided: true,
      enabled: () => !recorder.recording.get(),
      checked: posing.active.get,
      run: () =>
        isRobot()
          ? posing.active.set(!posing.active.get())
          : notices.say("posing is for Vector; choose it in the stage's character menu"),
    },
    {
      id: "stage.key-pose",
      group: "Stage",
      label: "Key pose",
      keys: ["K"],
      enabled: posing.active.get,
      run: () => posing.key(),
    },
    {
      id: "stage.auto-key",
      group: "Stage",
      label: "Auto-key each change of the pose",
      enabled: isRobot,
      checked: posing.autoKey.get,
      run: () => posing.autoKey.set(!posing.autoKey.get()),
    },
    {
      id: "stage.record",
      group: "Stage",
      label: "Record a video",
      divided: true,
      enabled: () => hasPicture() || recorder.recording.get(),
      checked: recorder.recording.get,
      run: () => (recorder.recording.get() ? recorder.finish() : recorder.record()),
    },
    {
      id: "stage.still",
      group: "Stage",
      label: "Save a still",
      enabled: hasPicture,
      run: () => recorder.saveStill(),
    },
  );
}
