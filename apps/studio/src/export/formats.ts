/** A format that the core can write. One with several extensions is listed once for each. */
export interface Format {
  name: string;
  extension: string;
  family: "robot" | "avatar" | "touch" | "score";
}

export const families: Record<Format["family"], string> = {
  robot: "Vector robot",
  avatar: "Avatars",
  touch: "Touch",
  score: "Editable",
};

const titles: Record<string, string> = {
  troupe: "Troupe score",
  vector: "Vector robot",
  "vector-json": "Vector JSON",
  "vector-bin": "Vector binary",
  gltf: "glTF avatar",
  ".glb": "glTF binary",
  ".gltf": "glTF text",
  ".vrm": "VRM avatar",
  vrma: "VRM animation",
  ivs: "Immersion",
  ahap: "Apple AHAP",
  haptic: "Meta Quest",
  android: "Android",
  kotlin: "Android Kotlin",
  rumble: "Gamepad",
  "web-vibration": "Web vibration",
  wav: "Actuator signal",
};

/** For a format or a target. Some extensions have a title of their own. */
export function titleOfFormat(name: string, extension = ""): string {
  return titles[extension] ?? titles[name] ?? name;
}
