import { MToonMaterial } from "@pixiv/three-vrm";
import { type Color, type Material, type Mesh, SRGBColorSpace, type Texture } from "three";
import type { AvatarFile } from "./avatarFile";
import { disposeMaterial, meshesIn } from "./set";

/** Where each value lies among the floats that the core sends for one material. */
const at = { colour: 0, opacity: 3, emission: 4, uvOffset: 7, uvScale: 9, texture: 11, shown: 12, end: 13 };

interface Paintable extends Material {
  color?: Color;
  emissive?: Color;
  map?: Texture | null;
}

/** One of the file's materials. */
interface Garment {
  listed: Material;
  /** With the copies that meshes wear, and their outlines. */
  all: Set<Paintable>;
  wearers: { mesh: Mesh; own: Mesh["material"] }[];
  finish?: Float32Array;
}

/** Gives an avatar's materials the values of the core's pose. */
export class Wardrobe {
  private readonly garments: Garment[];

  constructor(private readonly file: AvatarFile) {
    this.garments = file.materials.map((listed) => ({ listed, all: new Set([listed]), wearers: [] }));
    for (const mesh of meshesIn(file.root)) {
      const worn = [mesh.material].flat();
      const garment = this.garments[(worn[0] && file.indexOf(worn[0])) ?? -1];
      garment?.wearers.push({ mesh, own: mesh.material });
      for (const material of worn) garment?.all.add(material);
    }
  }

  dress(floats: Float32Array): void {
    for (const [index, garment] of this.garments.entries()) {
      const finish = floats.subarray(index * at.end, (index + 1) * at.end);
      if (garment.finish?.every((value, i) => value === finish[i])) continue;
      const hasNewTexture = garment.finish?.[at.texture] !== finish[at.texture];
      garment.finish = finish;
      for (const material of garment.all) {
        if (hasNewTexture) this.retexture(material, finish[at.texture] ?? -1);
        paint(material, finish);
      }
      const shown = this.garments[finish[at.shown] ?? index] ?? garment;
      for (const { mesh, own } of garment.wearers) mesh.material = shown === garment ? own : shown.listed;
    }
  }

  dispose(): void {
    for (const { all } of this.garments) all.forEach(disposeMaterial);
    for (const texture of this.file.textures) {
      texture?.dispose();
      if (texture?.image instanceof ImageBitmap) texture.image.close();
    }
  }

  // Each has its own copy to place, and copies share their pixels.
  private retexture(material: Paintable, index: number): void {
    const before = material.map;
    const map = this.file.textures[index]?.clone() ?? null;
    if (map)
      Object.assign(map, {
        colorSpace: SRGBColorSpace,
        channel: before?.channel ?? 0,
        rotation: before?.rotation ?? 0,
      });
    if (
      material instanceof MToonMaterial &&
      before &&
      material.shadeMultiplyTexture?.source === before.source
    )
      material.shadeMultiplyTexture = map;
    before?.dispose();
    material.map = map;
    material.needsUpdate = true;
  }
}

function paint(material: Paintable, finish: Float32Array): void {
  material.color?.fromArray(finish, at.colour);
  material.opacity = finish[at.opacity] ?? 1;
  material.emissive?.fromArray(finish, at.emission);
  material.map?.offset.fromArray(finish, at.uvOffset);
  material.map?.repeat.fromArray(finish, at.uvScale);
  if (material instanceof MToonMaterial) material.update(0);
}
