import { MathUtils, Mesh, type Object3D, PlaneGeometry, Scene, ShadowMaterial, Vector3 } from "three";
import type { Studio } from "../../app/studio";
import type { Store } from "../../ui/store";
import { screenPixels } from "../flatPictures";
import type { Point } from "../posing";
import { Floor } from "./floor";
import { lamp, type Surroundings } from "./lighting";
import { RobotBody } from "./robotBody";
import { disposeScene, type Shot, type StageSet } from "./set";

const focusHeightMm = 42;
const shadowReachMm = 150;
const room: Surroundings = { sky: [1.1, 1.1, 1.2], horizon: [0.25, 0.25, 0.27], ground: [0.55, 0.52, 0.48] };
const shot: Shot = {
  offset: new Vector3().setFromSphericalCoords(450, MathUtils.degToRad(72), MathUtils.degToRad(53)),
  fieldOfViewDeg: 18.5,
  aspect: 1.3,
};

/** The core's model of the robot, on a floor that slides beneath the camera. */
export class RobotSet implements StageSet {
  readonly scene = new Scene();
  readonly body?: Object3D;
  private readonly robot: RobotBody;
  private readonly floor = new Floor();
  private readonly stopWatching: () => void;

  constructor(
    private readonly studio: Studio,
    private readonly eyeColour: Store<string>,
  ) {
    this.robot = new RobotBody(studio.core, room);
    const zUp = this.robot.root;
    zUp.position.y = -focusHeightMm;
    this.body = zUp.getObjectByName("body");

    const shadow = new Mesh(
      new PlaneGeometry(2 * shadowReachMm, 2 * shadowReachMm),
      new ShadowMaterial({ opacity: 0.22 }),
    );
    shadow.receiveShadow = true;
    this.scene.add(zUp.add(this.floor.mesh, shadow));
    this.light();
    this.floor.takeTheme();
    this.stopWatching = studio.layout.theme.subscribe(() => this.floor.takeTheme());
  }

  pose(): Shot {
    const { core } = this.studio;
    const { value: middle, bytes } = core.request<Point>("stage.robot_pose");
    this.robot.pose(new Float32Array(bytes.buffer));
    this.robot.show(screenPixels(core, this.eyeColour));
    const [robot] = this.robot.nodes;
    if (robot) this.floor.slide(middle, robot.position, robot.rotation.z);
    return shot;
  }

  dispose(): void {
    this.stopWatching();
    disposeScene(this.scene);
  }

  private light(): void {
    const key = lamp([60, 260, 150], [2.1, 1.95, 1.75]);
    key.castShadow = true;
    key.shadow.mapSize.set(256, 256);
    key.shadow.radius = 4;
    const reach = shadowReachMm;
    Object.assign(key.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 600 });
    this.scene.add(key, lamp([-0.85, 0.5, -0.1], [1.3, 1.4, 1.6]));
    this.scene.background = this.floor.backdrop;
  }
}
