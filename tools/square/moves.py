"""Scores for a whole body, and the tune that the dancers follow."""

import math
import struct
from collections.abc import Mapping, Sequence

Json = dict[str, object]

BEAT_MS = 500
BEATS = 32

# An arm: degrees raised from level, swung forwards, and bent at the elbow.
Arm = tuple[float, float, float]
DOWN, OUT, HIGH, CHEER, HIP, CLAP = (-72, 5, 10), (-10, 10, 15), (48, 15, 10), (10, 15, 70), (-45, 0, -85), (-15, 75, 0)
OFFER, WAVE = (-50, 45, 35), (15, 20, 35)


def _turn(yaw_deg: float, roll_deg: float) -> list[float]:
    """A roll about z, and then a yaw about y."""
    yaw, roll = math.radians(yaw_deg) / 2, math.radians(roll_deg) / 2
    sy, cy, sr, cr = math.sin(yaw), math.cos(yaw), math.sin(roll), math.cos(roll)
    return [round(each, 3) + 0.0 for each in (sy * sr, sy * cr, cy * sr, cy * cr)]


def _curve(name: str, channels: list[str], keys: Mapping[int, list[float]]) -> Json:
    items = [{"time_ms": time, "values": values, "easing": "sine-in-out"} for time, values in keys.items()]
    return {"name": name, "type": "curve", "channels": channels, "items": items}


def _rotations(*bones: str) -> list[str]:
    return [f"bone.{bone}.rotation.{axis}" for bone in bones for axis in "xyzw"]


def arms(poses: Mapping[int, tuple[Arm, Arm]]) -> Json:
    """The left and the right, by time."""

    def values(arm: Arm, side: int) -> list[float]:
        return _turn(-side * arm[1], side * arm[0]) + _turn(0, side * arm[2])

    channels = _rotations("leftUpperArm", "leftLowerArm", "rightUpperArm", "rightLowerArm")
    keys = {time: values(left, 1) + values(right, -1) for time, (left, right) in poses.items()}
    return _curve("arms", channels, keys)


def _held(emote: str, length_ms: int) -> Json:
    return _curve(emote, [f"emote.{emote}"], {0: [0.8], length_ms: [0.8]})


def dance() -> Json:
    bars: Sequence[Sequence[tuple[Arm, Arm]]] = (
        [(HIP, HIP), (HIGH, HIP), (HIP, HIP), (HIP, HIGH)],
        [(OUT, OUT), (CLAP, CLAP), (OUT, OUT), (CLAP, CLAP)],
        [(CHEER, DOWN), (DOWN, CHEER), (CHEER, DOWN), (DOWN, CHEER)],
        [(CHEER, CHEER), (HIGH, HIGH), (CHEER, CHEER), (HIGH, HIGH)],
    )
    length = BEATS * BEAT_MS
    steps: dict[int, list[float]] = {}
    for half in range(2 * BEATS + 1):
        sway = (1, 0, -1, 0)[half % 4]
        hips = [0.1 * sway, 0 if sway else 0.06, 0.0]
        legs = _turn(0, -13 * sway + 16 * (sway < 0)) + _turn(0, -13 * sway - 16 * (sway > 0))
        steps[half * BEAT_MS // 2] = hips + _turn(14 * sway, 6 * sway) + _turn(0, -13 * sway) + legs
    channels = [f"bone.hips.position.{axis}" for axis in "xyz"]
    channels += _rotations("hips", "spine", "leftUpperLeg", "rightUpperLeg")
    tracks = [
        arms({beat * BEAT_MS: bars[beat // 8 % len(bars)][beat % 4] for beat in range(BEATS + 1)}),
        _curve("steps", channels, steps),
        _held("happy", length),
    ]
    lead = [
        {"name": "steps", "type": "launch", "items": [{"time_ms": 0, "effect": "steps"}]},
        {"name": "tune", "type": "media", "path": "marimba.mp3", "duration_ms": length, "volume": 0.6},
    ]
    return {"troupe": 1, "timelines": [{"name": "lead", "end_ms": length, "tracks": lead},
                                       {"name": "steps", "end_ms": length, "tracks": tracks}]}


def wave() -> Json:
    poses = {0: (DOWN, DOWN), **{600 + 280 * i: (DOWN, CHEER if i % 2 else WAVE) for i in range(8)}, 3300: (DOWN, DOWN)}
    mood = _curve("mood", ["emote.happy"], {0: [0], 500: [1], 2800: [1], 3600: [0]})
    return {"troupe": 1, "timelines": [{"name": "wave", "end_ms": 6000, "tracks": [arms(poses), mood]}]}


def gestures(length_ms: int) -> Json:
    """For a speech of that length."""
    turns = [(OFFER, DOWN), (OFFER, OFFER), (DOWN, OFFER), (OFFER, HIP)]
    poses = {time: turns[i % len(turns)] for i, time in enumerate(range(700, length_ms, 1400))}
    return arms({0: (DOWN, DOWN), **poses, length_ms + 800: (DOWN, DOWN)})


def tune(rate_hz: int) -> bytes:
    """16-bit samples of a marimba over a bass. The last notes ring on into the start, so that it loops."""
    samples = [0.0] * (rate_hz * BEATS * BEAT_MS // 1000)

    def strike(beat: float, semitones: int, level: float) -> None:
        first, hz = int(beat * BEAT_MS * rate_hz / 1000), 262 * 2 ** (semitones / 12)
        for i in range(rate_hz):
            t = i / rate_hz
            tone = math.sin(math.tau * hz * t) + 0.3 * math.exp(-25 * t) * math.sin(4 * math.tau * hz * t)
            samples[(first + i) % len(samples)] += level * tone * min(t / 0.004, 1) * math.exp(-7 * t)

    for bar, (root, third) in enumerate([(0, 4), (-3, 3), (-7, 4), (-5, 4)] * 2):
        for beat in range(4):
            strike(4 * bar + beat, root - 12 + 7 * (beat % 2), 0.3)
        call = [(0, third), (0.5, 7), (1.5, 12), (3, 7)]
        answer = [(0, 12), (1, 7), (1.5, third), (2.5, 7), (3, 12 + third)]
        for offset, step in answer if bar % 2 else call:
            strike(4 * bar + offset, root + step + 12 * (bar >= 4 and offset == 0), 0.22)
    return struct.pack(f"<{len(samples)}h", *(round(32767 * sample) for sample in samples))
