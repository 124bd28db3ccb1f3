import type { Color, Material, Mesh, Object3D, Texture } from "three";
import { materialsOf, meshesIn } from "./meshes.js";

export interface Paintable extends Material {
  color?: Color;
  emissive?: Color;
  map?: Texture | null;
  /** These three are three-vrm's toon material's. */
  isOutline?: boolean;
  shadeMultiplyTexture?: Texture | null;
  update?(deltaSeconds: number): void;
}

/** An avatar's materials and textures as three.js holds them, by the core's indexes. Any may be missing. */
export interface Clothes {
  root: Object3D;
  materials: (Material | undefined)[];
  textures: (Texture | null | undefined)[];
  /** The index of a material that a mesh wears, which may be a copy of the list's. */
  indexOf(material: Material): number | undefined;
}

/** Where each value lies among the floats of a material's finish. */
const at = { colour: 0, opacity: 3, emission: 4, uvOffset: 7, uvScale: 9 };
export const finishFloats = 11;

/** One of the file's materials. */
interface Garment {
  listed?: Material;
  /** With the copies that meshes wear, and their outlines. */
  all: Set<Paintable>;
  wearers: { mesh: Mesh; own: Mesh["material"] }[];
  texture?: number;
  shown: number;
}

/** Gives an avatar's materials the values of the core's pose. */
export class Wardrobe {
  private readonly garments: Garment[];

  constructor(private readonly clothes: Clothes) {
    this.garments = Array.from(clothes.materials, (listed, shown) => ({
      listed,
      all: new Set(listed ? [listed] : []),
      wearers: [],
      shown,
    }));
    const garmentOf = (material?: Material) => material && this.garments[clothes.indexOf(material) ?? -1];
    for (const mesh of meshesIn(clothes.root)) {
      const worn = materialsOf(mesh);
      const first = garmentOf(worn[0]);
      first?.wearers.push({ mesh, own: mesh.material });
      for (const material of worn) (garmentOf(material) ?? first)?.all.add(material);
    }
  }

  get materials(): Material[] {
    return this.garments.flatMap(({ all }) => [...all]);
  }

  /** `texture` is −1 for none, and `shown` is the material to draw in its place. */
  dress(index: number, finish: Float32Array, texture: number, shown: number): void {
    const garment = this.garments[index];
    if (!garment) return;
    for (const material of garment.all) {
      if (texture !== garment.texture) this.retexture(material, texture);
      paint(material, finish);
    }
    garment.texture = texture;
    if (shown === garment.shown) return;
    garment.shown = shown;
    const other = shown === index ? undefined : this.garments[shown]?.listed;
    for (const { mesh, own } of garment.wearers) mesh.material = other ?? own;
  }

  // Each has its own copy to place, and copies share their pixels.
  private retexture(material: Paintable, index: number): void {
    const before = material.map;
    const map = index < 0 ? null : ((this.clothes.textures[index] ?? before)?.clone() ?? null);
    if (map)
      Object.assign(map, {
        colorSpace: "srgb",
        channel: before?.channel ?? 0,
        rotation: before?.rotation ?? 0,
      });
    if (before && material.shadeMultiplyTexture?.source === before.source)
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
  if ("isMToonMaterial" in material) material.update?.(0);
}
