import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { type Material, type Object3D, Texture } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import type { Studio } from "../../app/studio";
import type { Actor } from "../../cast/cast";
import { type Diagnostic, diagnostic, diagnosticOf, Fault } from "../../core/diagnostic";

/** How the core found the avatar to stand, in the file's units. */
export interface Stance {
  facing: [x: number, y: number, z: number, w: number];
  /** For each node. */
  shape_counts: number[];
  size: number;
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

/** Has the loader take each buffer and picture from the core, so that it follows no URI. */
function feeder(parser: GLTFParser, studio: Studio, actor: Actor, warnings: Diagnostic[]): GLTFLoaderPlugin {
  const { core, files } = studio;
  const { model_revision } = actor;
  const decode = async (image: number): Promise<ImageBitmap> => {
    try {
      const { bytes } = await core.withFiles(files.read, () =>
        core.request("stage.avatar_picture", { model_revision, image }),
      );
      return await createImageBitmap(new Blob([bytes]), {
        premultiplyAlpha: "none",
        colorSpaceConversion: "none",
      });
    } catch (error) {
      const cause = error instanceof Fault ? error.message : "this browser cannot decode it";
      warnings.push(
        diagnostic({
          severity: "warning",
          file: actor.model_source,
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
    core.request("stage.avatar_buffer", { model_revision, buffer }).bytes.buffer;
  return { name: "troupe" };
}

async function read(studio: Studio, actor: Actor, warnings: Diagnostic[]): Promise<AvatarFile> {
  const { core } = studio;
  const { model_revision } = actor;
  const { value: packedViews, bytes } = core.request<number[]>("stage.avatar_document", { model_revision });
  const { scene, parser } = await new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .register((parser) => feeder(parser, studio, actor, warnings))
    .register((parser) => new VRMLoaderPlugin(parser))
    .parseAsync(new TextDecoder().decode(bytes), "");
  for (const view of packedViews) {
    const unpacked: ArrayBuffer = await parser.getDependency("bufferView", view);
    core.call("stage.avatar_unpacked", { model_revision, view }, new Uint8Array(unpacked));
  }
  return {
    root: scene,
    nodes: await parser.getDependencies("node"),
    materials: await parser.getDependencies("material"),
    textures: await parser.getDependencies("texture"),
    indexOf: (material) => parser.associations.get(material)?.materials,
    stance: core.call<Stance>("stage.avatar_measure", { model_revision }),
  };
}

export async function loadAvatarFile(studio: Studio, actor: Actor): Promise<AvatarFile> {
  const warnings: Diagnostic[] = [];
  try {
    const file = await read(studio, actor, warnings);
    if (studio.cast.actor.get().model_revision === actor.model_revision) studio.notices.tell(warnings);
    return file;
  } catch (error) {
    if (error instanceof Fault) throw error;
    throw new Fault({ cause: `its meshes or materials could not be decoded: ${diagnosticOf(error).cause}` });
  }
}
