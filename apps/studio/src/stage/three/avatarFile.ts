import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { type Material, type Object3D, Texture } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import type { Bytes, Core } from "../../core/core";
import { type Diagnostic, diagnostic, diagnosticOf, Fault } from "../../core/diagnostic";

/** How the core found the avatar to stand, in the file's units. */
export interface Stance {
  facing: [x: number, y: number, z: number, w: number];
  /** For each node. */
  shape_counts: number[];
  size: number;
  /** The corners of a box round it, once it is turned. */
  least: [x: number, y: number, z: number];
  most: [x: number, y: number, z: number];
  /** The height of its soles, if it has any. */
  ground: number | null;
}

/** An avatar as three.js holds it. The lists are in the file's order. */
export interface AvatarFile {
  root: Object3D;
  nodes: Object3D[];
  materials: Material[];
  textures: (Texture | null)[];
  /** The index of a material that a mesh wears, which may be a copy of the list's. */
  indexOf(material: Material): number | undefined;
  stance: Stance;
}

/** An avatar that a core holds. */
export interface AvatarSource {
  core: Core;
  /** The arguments that name it to the core. */
  which: object;
  /** For messages. */
  name: string;
  /** For a core that may have to fetch a picture. */
  read?: (path: string) => Promise<Bytes>;
}

/** Has the loader take each buffer and picture from the core, so that it follows no URI. */
function feeder(parser: GLTFParser, source: AvatarSource, warnings: Diagnostic[]): GLTFLoaderPlugin {
  const { core, which, read } = source;
  const decode = async (image: number): Promise<ImageBitmap> => {
    try {
      const ask = () => core.request("stage.avatar_picture", { ...which, image });
      const { bytes } = read ? await core.withFiles(read, ask) : ask();
      return await createImageBitmap(new Blob([bytes]), {
        premultiplyAlpha: "none",
        colorSpaceConversion: "none",
      });
    } catch (error) {
      const cause = error instanceof Fault ? error.message : "this browser cannot decode it";
      warnings.push(
        diagnostic({
          severity: "warning",
          file: source.name,
          place: `image ${image}`,
          cause: `${cause}, so the avatar is drawn without it`,
          remedy: error instanceof Fault ? error.diagnostic.remedy : "save its pictures as PNG, JPEG or WebP",
        }),
      );
      throw error;
    }
  };
  const bitmaps = new Map<number, Promise<ImageBitmap>>();
  parser.loadImageSource = async (image) => {
    if (!bitmaps.has(image)) bitmaps.set(image, decode(image));
    return Object.assign(new Texture(await bitmaps.get(image)), { needsUpdate: true });
  };
  parser.loadBuffer = async (buffer) =>
    core.request("stage.avatar_buffer", { ...which, buffer }).bytes.buffer;
  return { name: "troupe" };
}

async function parse(source: AvatarSource, warnings: Diagnostic[]): Promise<AvatarFile> {
  const { core, which } = source;
  const { value: packedViews, bytes } = core.request<number[]>("stage.avatar_document", which);
  const { scene, parser } = await new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .register((parser) => feeder(parser, source, warnings))
    .register((parser) => new VRMLoaderPlugin(parser))
    .parseAsync(new TextDecoder().decode(bytes), "");
  for (const view of packedViews) {
    const unpacked: ArrayBuffer = await parser.getDependency("bufferView", view);
    core.call("stage.avatar_unpacked", { ...which, view }, new Uint8Array(unpacked));
  }
  return {
    root: scene,
    nodes: await parser.getDependencies("node"),
    materials: await parser.getDependencies("material"),
    textures: await parser.getDependencies("texture"),
    indexOf: (material) => parser.associations.get(material)?.materials,
    stance: core.call<Stance>("stage.avatar_measure", which),
  };
}

export async function loadAvatarFile(source: AvatarSource, warnings: Diagnostic[]): Promise<AvatarFile> {
  try {
    return await parse(source, warnings);
  } catch (error) {
    if (error instanceof Fault) throw error;
    throw new Fault({ cause: `its meshes or materials could not be decoded: ${diagnosticOf(error).cause}` });
  }
}
