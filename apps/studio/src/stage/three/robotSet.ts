import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DataTexture,
  Group,
  LinearFilter,
  LinearMipmapLinearFilter,
  MathUtils,
  Mesh,
  MeshPhysicalMaterial,
  type Object3D,
  PlaneGeometry,
  Scene,
  ShadowMaterial,
  SRGBColorSpace,
  Vector3,
} from "three";
import type { Studio } from "../../app/studio";
import type { Store } from "../../ui/store";
import { screenPixels } from "../flatPictures";
import type { Point, Point3 } from "../posing";
import { Floor } from "./floor";
import { lamp, type Surroundings, surround } from "./lighting";
import { disposeScene, place, type Shot, type StageSet } from "./set";

/** The start and end of some of the reply's bytes. */
type Run = [number, number];

interface Model {
  nodes: { name: string; parent: number | null; parts: { mesh: number; material: number }[] }[];
  meshes: { positions: Run; normals: Run; uvs: Run; indices: Run }[];
  materials: { colour: Point3; roughness: number; metalness: number; specular: number; is_screen: boolean }[];
}

const focusHeightMm = 42;
const shadowReachMm = 150;
const room: Surroundings = { sky: [1.1, 1.1, 1.2], horizon: [0.25, 0.25, 0.27], ground: [0.55, 0.52, 0.48] };
const shot: Shot = {
  offset: new Vector3().setFromSphericalCoords(450, MathUtils.degToRad(72), MathUtils.degToRad(53)),
  fieldOfViewDeg: 18.5,
  aspect: 1.3,
};

function geometryOf(mesh: Model["meshes"][number], buffer: ArrayBuffer): BufferGeometry {
  const floats = (run: Run, width: number) =>
    new BufferAttribute(new Float32Array(buffer.slice(...run)), width);
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", floats(mesh.positions, 3));
  geometry.setIndex(new BufferAttribute(new Uint32Array(buffer.slice(...mesh.indices)), 1));
  if (mesh.uvs[1] > mesh.uvs[0]) geometry.setAttribute("uv", floats(mesh.uvs, 2));
  if (mesh.normals[1] > mesh.normals[0]) geometry.setAttribute("normal", floats(mesh.normals, 3));
  else geometry.computeVertexNormals();
  return geometry;
}

/** The core's model of the robot, on a floor that slides beneath the camera. */
export class RobotSet implements StageSet {
  readonly scene = new Scene();
  readonly body?: Object3D;
  private readonly nodes: Object3D[] = [];
  private readonly materials: MeshPhysicalMaterial[];
  private readonly screen = new DataTexture();
  private readonly floor = new Floor();
  private readonly stopWatching: () => void;

  constructor(
    private readonly studio: Studio,
    private readonly eyeColour: Store<string>,
  ) {
    const { value: model, bytes } = studio.core.request<Model>("stage.robot_model");
    Object.assign(this.screen, {
      colorSpace: SRGBColorSpace,
      magFilter: LinearFilter,
      minFilter: LinearMipmapLinearFilter,
      generateMipmaps: true,
    });
    const geometries = model.meshes.map((mesh) => geometryOf(mesh, bytes.buffer));
    this.materials = model.materials.map(
      ({ colour, roughness, metalness, specular, is_screen }) =>
        new MeshPhysicalMaterial({
          color: new Color(...colour),
          roughness,
          metalness,
          specularIntensity: specular,
          emissiveMap: is_screen ? this.screen : null,
        }),
    );

    const zUp = new Group().translateY(-focusHeightMm).rotateX(-Math.PI / 2);
    for (const { name, parent, parts } of model.nodes) {
      const node = Object.assign(new Group(), { name });
      for (const { mesh, material } of parts)
        node.add(Object.assign(new Mesh(geometries[mesh], this.materials[material]), { castShadow: true }));
      (this.nodes[parent ?? -1] ?? zUp).add(node);
      this.nodes.push(node);
    }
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
    const floats = new Float32Array(bytes.buffer);
    const end = this.nodes.reduce((at, node) => place(node, floats, at), 0);
    for (const [index, material] of this.materials.entries())
      material.emissive.fromArray(floats, end + 3 * index);

    const { data, width, height } = screenPixels(core, this.eyeColour);
    this.screen.image = { data: new Uint8Array(data.buffer), width, height };
    this.screen.needsUpdate = true;
    const [robot] = this.nodes;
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
    for (const material of this.materials) surround(material, room);
    this.scene.background = this.floor.backdrop;
  }
}
