import { HemisphereLight, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { SpeechPlayer } from "troupe/speech";
import { Avatar } from "troupe/three";

const gltf = await new GLTFLoader().loadAsync("avatar.glb");
const scene = new Scene().add(gltf.scene, new HemisphereLight("white", "tan", 3));
const camera = new PerspectiveCamera(25).translateY(0.21).translateZ(0.85);
const renderer = new WebGLRenderer({
  canvas: document.querySelector("canvas"),
  alpha: true,
  antialias: true,
});

const avatar = await Avatar.rig(gltf);
const speech = await SpeechPlayer.create(new AudioContext({ sampleRate: 48000 }));
avatar.follow(speech);
avatar.lookAt(camera);
renderer.setAnimationLoop(() => {
  avatar.update();
  renderer.render(scene, camera);
});

let reply = new AbortController();
document.querySelector("#speak").onclick = async () => {
  const { signal } = reply;
  const player = new WritableStream({ write: (pcm) => speech.push(pcm, 24000), close: () => speech.end() });
  speech.emote("smile", { atSeconds: 0.5 });
  (await fetch("voice.pcm", { signal })).body.pipeTo(player, { signal }).catch(console.info);
};
document.querySelector("#interrupt").onclick = () => {
  reply.abort();
  reply = new AbortController();
  document.querySelector("output").value = `${speech.interrupt().toFixed(2)} s were heard`;
};
