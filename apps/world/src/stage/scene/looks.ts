import type { Core } from "studio/core/core";
import { pixelsOf } from "studio/stage/picture";
import { AvatarBody } from "studio/stage/three/avatarBody";
import { loadAvatarFile } from "studio/stage/three/avatarFile";
import { RobotBody } from "studio/stage/three/robotBody";
import { disposeScene } from "studio/stage/three/set";
import {
  CanvasTexture,
  CircleGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  SRGBColorSpace,
} from "three";
import type { Model } from "../library";
import { robotSurroundings, surroundings } from "./light";

/** How a figure is drawn. It stands at the origin and faces +z, in metres. */
export interface Look {
  readonly root: Object3D;
  readonly heightM: number;
  /** Of the model's own units. */
  readonly unitM: number;
  /** What its shadow goes with, if that moves about. */
  readonly base?: Object3D;
  pose(timeMs: number, isNear: boolean): void;
  dispose(): void;
}

/** A desk robot would be lost among people. */
const robotUnitM = 0.009;
const robotHeightM = 0.7;
const bustHeightM = 0.85;
/** A guest with no legs floats, to meet the others' eyes. */
const bustHoverM = 0.7;
const usualHeightM = 1.7;
const puppet = { radiusM: 0.45, heightM: 1.55, nearPixels: 256, farPixels: 96 };

async function avatarLook(core: Core, model: Model, figure: string, isGuest: boolean): Promise<Look> {
  const file = await loadAvatarFile({ core, which: { model: model.key }, name: "" }, []);
  const body = new AvatarBody(file, surroundings);
  const { least, most, ground } = file.stance;
  const [width, height, depth] = [most[0] - least[0], most[1] - least[1], most[2] - least[2]];
  const isLifelike = height > 0.5 && height < 2.6;
  const wantedM = ground === null ? bustHeightM : isLifelike ? height : usualHeightM;
  const unitM = wantedM / Math.max(height, width / 2, depth / 2, Number.EPSILON);
  body.root.scale.setScalar(unitM);
  const hoverM = isGuest && ground === null ? bustHoverM : 0;
  body.root.position.y = hoverM - least[1] * unitM;
  return {
    root: body.root,
    heightM: hoverM + height * unitM,
    unitM,
    pose: (time_ms) =>
      body.pose(new Float32Array(core.request("figure.avatar_pose", { figure, time_ms }).bytes.buffer)),
    dispose() {
      disposeScene(body.root);
      body.dispose();
    },
  };
}

function robotLook(core: Core, figure: string): Look {
  const body = new RobotBody(core, robotSurroundings);
  const root = new Group().add(body.root).rotateY(-Math.PI / 2);
  root.scale.setScalar(robotUnitM);
  return {
    root,
    heightM: robotHeightM,
    unitM: robotUnitM,
    base: body.nodes[0],
    pose(time_ms) {
      body.pose(new Float32Array(core.request("figure.robot_pose", { figure, time_ms }).bytes.buffer));
      body.show(pixelsOf(core, "figure.screen", { figure }));
    },
    dispose: () => disposeScene(root),
  };
}

/** A puppet is flat, so it appears in a round frame on a stand. */
function puppetLook(core: Core, figure: string): Look {
  const { radiusM, heightM } = puppet;
  const canvas = document.createElement("canvas");
  const map = Object.assign(new CanvasTexture(canvas), {
    colorSpace: SRGBColorSpace,
    generateMipmaps: false,
  });
  const brass = new MeshLambertMaterial({ color: 0xc79a4b });
  const picture = new Mesh(new CircleGeometry(radiusM, 40), new MeshBasicMaterial({ map }));
  const rim = new Mesh(new CylinderGeometry(radiusM + 0.04, radiusM + 0.04, 0.06, 40), brass);
  const post = new Mesh(new CylinderGeometry(0.02, 0.025, heightM - 2 * radiusM, 8), brass);
  const foot = new Mesh(new CylinderGeometry(0.03, 0.24, 0.08, 20), brass);
  picture.position.set(0, heightM - radiusM, 0.035);
  rim.translateY(heightM - radiusM).rotateX(Math.PI / 2);
  post.translateY(heightM / 2 - radiusM);
  const root = new Group().add(picture, rim, post, foot.translateY(0.04));
  return {
    root,
    heightM,
    unitM: 1,
    pose(time_ms, isNear) {
      const side = isNear ? puppet.nearPixels : puppet.farPixels;
      if (canvas.width !== side) {
        Object.assign(canvas, { width: side, height: side });
        map.dispose();
      }
      canvas.getContext("2d")?.putImageData(pixelsOf(core, "figure.puppet", { figure, time_ms, side }), 0, 0);
      map.needsUpdate = true;
    },
    dispose: () => disposeScene(root),
  };
}

/** `figure` is its key in the core. */
export async function lookOf(core: Core, model: Model, figure: string, isGuest: boolean): Promise<Look> {
  if (model.kind === "gltf") return avatarLook(core, model, figure, isGuest);
  return model.kind === "robot" ? robotLook(core, figure) : puppetLook(core, figure);
}
