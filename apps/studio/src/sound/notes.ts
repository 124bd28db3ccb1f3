import type { Bus } from "./bus";

export interface Note {
  start_ms: number;
  length_ms: number;
  /** MIDI's, as is the next. */
  pitch: number;
  velocity: number;
  drum: boolean;
}

const attackS = 0.004;
const releaseS = 0.03;
const drumS = 0.15;
/** Up to this key a drum is a thud, and above it a hiss. */
const highestThud = 36;

let noise: AudioBuffer | undefined;

/** One plain voice for every instrument: enough to hear the tune and the beat. */
export function playNote(bus: Bus, note: Note, originS: number, fromMs: number): void {
  const { context } = bus;
  const startS = Math.max(originS + Math.max(note.start_ms, fromMs) / 1000, context.currentTime);
  const endS = originS + note.start_ms / 1000 + (note.drum ? drumS : note.length_ms / 1000);
  if (startS >= Math.min(endS, bus.endsAtS)) return;

  const peak = (note.drum ? 0.3 : 0.16) * (note.velocity / 127);
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, startS)
    .linearRampToValueAtTime(peak, startS + attackS)
    .setTargetAtTime(note.drum ? 0 : peak / 2, startS + attackS, note.drum ? drumS / 4 : 0.3)
    .setTargetAtTime(0, Math.max(endS, startS + attackS), releaseS / 3);
  envelope.connect(bus.input);

  const source = sourceOf(context, note, startS);
  source.connect(envelope);
  source.start(startS);
  bus.hold(source, endS + releaseS);
}

function sourceOf(context: AudioContext, { pitch, drum }: Note, startS: number): AudioScheduledSourceNode {
  if (!drum) {
    const frequency = Math.min(440 * 2 ** ((pitch - 69) / 12), context.sampleRate / 2);
    return new OscillatorNode(context, { type: "triangle", frequency });
  }
  if (pitch <= highestThud) {
    const thud = new OscillatorNode(context, { frequency: 140 });
    thud.frequency.setTargetAtTime(50, startS, drumS / 5);
    return thud;
  }
  if (!noise) {
    noise = new AudioBuffer({ length: 24_000, sampleRate: 24_000 });
    noise.getChannelData(0).set(Float32Array.from({ length: noise.length }, () => Math.random() - 0.5));
  }
  return new AudioBufferSourceNode(context, { buffer: noise, playbackRate: 2 ** ((pitch - 48) / 12) });
}
