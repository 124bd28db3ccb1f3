import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DataTexture,
  Group,
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  MeshPhysicalMaterial,
  type Object3D,
  SRGBColorSpace,
} from "three";
import type { Core } from "../../core/core";
import type { Point3 } from "../posing";
import { type Surroundings, surround } from "./lighting";
import { place } from "./set";

/** The start and end of some of the reply's bytes. */
type Run = [number, number];

interface Model {
  nodes: { name: string; parent: number | null; parts: { mesh: number; material: number }[] }[];
  meshes: { positions: Run; normals: Run; uvs: Run; indices: Run }[];
  materials: { colour: Point3; roughness: number; metalness: number; specular: number; is_screen: boolean }[];
}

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

/** The core's model of the robot, in millimetres. It faces +x, and its root turns z up into y. */
export class RobotBody {
  readonly root = new Group().rotateX(-Math.PI / 2);
  readonly nodes: Object3D[] = [];
  private readonly materials: MeshPhysicalMaterial[];
  private readonly screen = new DataTexture();

  constructor(core: Core, surroundings: Surroundings) {
    const { value: model, bytes } = core.request<Model>("stage.robot_model");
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

    for (const { name, parent, parts } of model.nodes) {
      const node = Object.assign(new Group(), { name });
      for (const { mesh, material } of parts)
        node.add(Object.assign(new Mesh(geometries[mesh], this.materials[material]), { castShadow: true }));
      (this.nodes[parent ?? -1] ?? this.root).add(node);
      this.nodes.push(node);
    }
    for (const material of this.materials) surround(material, surroundings);
  }

  pose(floats: Float32Array): void {
    const end = this.nodes.reduce((at, node) => place(node, floats, at), 0);
    for (const [index, material] of this.materials.entries())
      material.emissive.fromArray(floats, end + 3 * index);
  }

  show({ data, width, height }: ImageData): void {
    this.screen.image = { data: new Uint8Array(data.buffer), width, height };
    this.screen.needsUpdate = true;
  }
}
