const scoreOf = (tracks, effects = []) =>
  JSON.stringify({ troupe: 1, effects, timelines: [{ name: "trial", tracks }] });

function curve(channel, step_ms, values, easing = "sine-in-out") {
  const items = values.map((value, i) => ({ time_ms: i * step_ms, value, easing }));
  return { name: channel, type: "curve", channel, items };
}

const effects = [
  { name: "happy", type: "emote", duration_ms: 900 },
  { name: "surprised", type: "emote", duration_ms: 700 },
  { name: "nod", type: "emote", duration_ms: 800 },
  { name: "aside", type: "look", yaw_deg: 35, pitch_deg: -12, duration_ms: 1200 },
];

const launches = effects.map(({ name }, i) => ({ time_ms: 100 + i * 550, effect: name }));

const face = [
  { name: "acting", type: "launch", items: launches },
  curve("viseme.aa", 130, [0, 1, 0, 0, 0.6, 0, 0, 0, 1, 0], "cubic-out"),
  curve("viseme.ou", 170, [0, 0, 1, 0, 0.4, 0.8, 0], "step"),
  curve("blink", 90, [0, 0, 0, 0, 1, 0]),
];

/** Emotes, speech, a blink and a look, for any character. */
export const acting = scoreOf(face, effects);

const arm = {
  name: "arm",
  type: "curve",
  channels: [..."xyzw"].map((part) => `bone.leftUpperArm.rotation.${part}`),
  items: [
    { time_ms: 0, values: [0, 0, -0.6, 0.8], easing: "back-out" },
    { time_ms: 1500, values: [0.36, -0.48, 0, 0.8] },
  ],
};

/** The same, with a body that moves. */
export const waving = scoreOf([...face, arm, curve("bone.hips.position.z", 900, [0, 0.3, -0.1])], effects);

/** Sweeps these VRM expressions and the gaze out of step, so that they meet alone and in many mixes. */
export function sweeping(expressions) {
  const levels = (seed) =>
    Array.from({ length: 40 }, (_, i) => Math.max(0, 2.2 * Math.sin(i * (seed + 1.3) + seed) - 1.2));
  return scoreOf([
    ...expressions.map((name, i) => curve(`expression.${name}`, 100, levels(i))),
    curve("gaze.yaw", 650, [0, 28, -28, 10, -15, 25, 0]),
    curve("gaze.pitch", 480, [0, 18, -18, 5, -10, 18, -18, 8, 0]),
  ]);
}
