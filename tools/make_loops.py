#!/usr/bin/env python3
"""Writes the idle, talk and walk loops into assets/loops/. Every run writes the same files.

Poses are in the common frame of docs/avatars.md: x is the figure's left, y is up and z is forward. Angles are
degrees, and lengths are heights of the hips. Limbs are worked out on the left, and mirrored for the right.
"""

import json
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "loops"
STEP_MS = 20
SIDES = {"left": 1, "right": -1}


class Vector(NamedTuple):
    x: float = 0
    y: float = 0
    z: float = 0

    def plus(self, other: "Vector", times: float = 1) -> "Vector":
        return Vector(*(a + b * times for a, b in zip(self, other)))


class Turn(NamedTuple):
    """A unit quaternion."""

    x: float = 0
    y: float = 0
    z: float = 0
    w: float = 1

    def __matmul__(self, inner: "Turn") -> "Turn":
        (a, b, c, d), (x, y, z, w) = self, inner
        return Turn(d * x + a * w + b * z - c * y, d * y - a * z + b * w + c * x,
                    d * z + a * y - b * x + c * w, d * w - a * x - b * y - c * z)

    def inverse(self) -> "Turn":
        return Turn(-self.x, -self.y, -self.z, self.w)

    def on(self, side: str) -> "Turn":
        return Turn(self.x, self.y * SIDES[side], self.z * SIDES[side], self.w)

    def of(self, point: Vector) -> Vector:
        return Vector(*(self @ Turn(*point, 0) @ self.inverse())[:3])


def turn(x: float = 0, y: float = 0, z: float = 0) -> Turn:
    """About z, then x, then y. For the trunk they are a lean to its right, a bow, and a turn to its left."""
    x, y, z = (math.radians(angle) / 2 for angle in (x, y, z))
    return (Turn(y=math.sin(y), w=math.cos(y)) @ Turn(x=math.sin(x), w=math.cos(x))
            @ Turn(z=math.sin(z), w=math.cos(z)))


Pose = dict[str, Turn | Vector]  # By bone. The one Vector is the hips' position.
Tracks = dict[str, Pose]  # The bones of a track share their key times.


def wave(cycles: float) -> float:
    return math.sin(math.tau * cycles)


def ease(start: float, end: float, at: float) -> float:
    part = min(max((at - start) / (end - start), 0), 1)
    return part * part * (3 - 2 * part)


def bump(middle: float, reach: float, at: float) -> float:
    return 1 - ease(0, reach, abs(at - middle))


def trunk(hips: Turn, shift: Vector, chest: Vector, head: Vector, breath: float) -> Pose:
    """`chest` and `head` are angles in the room, and `breath` runs from -1 to 1.

    The spine undoes the hips' turn, so a bust that has neither moves as the top of a whole body does.
    """
    ribs = turn(chest.x - 0.9 * breath, chest.y, chest.z)
    upper_ribs = turn(-0.5 * breath)
    neck = turn(*((a + b) / 2 for a, b in zip(chest, head)))
    return {"hips.position": shift, "hips": hips, "spine": hips.inverse(), "chest": ribs, "upperChest": upper_ribs,
            "neck": (ribs @ upper_ribs).inverse() @ neck, "head": neck.inverse() @ turn(*head),
            **{side + "Shoulder": turn(z=-6 + 0.9 * breath).on(side) for side in SIDES}}


class Arm(NamedTuple):
    """By default it hangs at ease, far enough out to clear broad hips."""

    swing: float = -1  # Forwards.
    spread: float = 19  # Away from the body, before the shoulder drops.
    twist: float = 4  # Inwards.
    elbow: float = 15
    palm: float = -6  # From facing the thigh towards facing forwards, or up once the elbow is bent.
    wrist: float = 4  # Towards the palm.
    curl: float = 1  # 0 is a flat hand.

    def towards(self, other: "Arm", part: float) -> "Arm":
        return Arm(*(a + (b - a) * part for a, b in zip(self, other)))

    def bones(self, side: str) -> Pose:
        # Few models have twist bones, so the elbow and the wrist share the forearm's roll.
        turns = {"UpperArm": turn(-self.swing, 0, self.spread - 90) @ turn(self.twist),
                 "LowerArm": turn(-0.45 * self.palm, -self.elbow), "Hand": turn(-0.55 * self.palm, 0, -self.wrist)}
        return {side + name: each.on(side) for name, each in turns.items()}

    def fingers(self, side: str) -> Pose:
        turns = {"ThumbMetacarpal": turn(-6 * self.curl, 12 * self.curl), "ThumbProximal": turn(y=8 * self.curl),
                 "ThumbDistal": turn(y=8 * self.curl)}
        for finger, bend in (("Index", 13), ("Middle", 18), ("Ring", 22), ("Little", 25)):
            for joint, share in (("Proximal", 1), ("Intermediate", 1.3), ("Distal", 0.7)):
                turns[finger + joint] = turn(z=-bend * share * self.curl)
        return {side + name: each.on(side) for name, each in turns.items()}


# The legs are solved for ordinary proportions. Others miss the ground by about a hundredth of their length.
SOCKET = Vector(0.09, -0.04, 0)  # From the hips.
LEG = 0.88  # With the knee half way.
ANKLE = 1 + SOCKET.y - LEG
HEEL, BALL = -0.05, 0.12  # Ahead of the ankle.


class Foot(NamedTuple):
    ankle: Vector  # From where it rests.
    pitch: float = 0  # Heel up.
    toes: float = 0  # Bent up.


def leg(side: str, hips: Turn, shift: Vector, foot: Foot) -> Pose:
    hips = hips.on(side)
    socket = shift._replace(x=shift.x * SIDES[side]).plus(hips.of(SOCKET))
    reach = SOCKET.plus(Vector(y=-LEG)).plus(foot.ankle).plus(socket, -1)
    half_bend = math.degrees(math.acos(min(math.hypot(*reach) / LEG, 1)))
    forwards = math.degrees(math.atan2(reach.z, math.hypot(reach.x, reach.y)))
    thigh = turn(z=math.degrees(math.atan2(reach.x, -reach.y))) @ turn(-forwards - half_bend)
    knee = turn(2 * half_bend)
    turns = {"UpperLeg": hips.inverse() @ thigh, "LowerLeg": knee,
             "Foot": (thigh @ knee).inverse() @ turn(foot.pitch, 4), "Toes": turn(-foot.toes)}
    return {side + name: each.on(side) for name, each in turns.items()}


def figure(hips: Turn, shift: Vector, chest: Vector, head: Vector, breath: float,
           arm: Callable[[str], Arm], foot: Callable[[str], Foot]) -> Tracks:
    tracks = {"trunk": trunk(hips, shift, chest, head, breath)}
    for side in SIDES:
        tracks[side + " arm"] = arm(side).bones(side)
        tracks[side + " fingers"] = arm(side).fingers(side)
        tracks[side + " leg"] = leg(side, hips, shift, foot(side))
    return tracks


def standing(phase: float, breaths: int, chest: Vector, head: Vector, arm: Callable[[str, Arm], Arm]) -> Tracks:
    """Breathes, and shifts its weight from one foot to the other and back."""
    sway = wave(phase)
    breath = wave(breaths * phase)

    def hanging(side: str) -> Arm:
        rest = Arm()
        return rest._replace(swing=rest.swing + 1.2 * wave(phase + 0.2 * SIDES[side]),
                             spread=rest.spread - 0.5 * breath + 0.8 * sway * SIDES[side],
                             elbow=rest.elbow + 1.5 * wave(breaths * phase - 0.1) + SIDES[side])

    return figure(turn(0, 1.2 * wave(phase + 0.15), 0.7 * sway), Vector(0.012 * sway, -0.003, 0.003 * wave(2 * phase)),
                  chest.plus(Vector(0.5, 0.8 * wave(phase + 0.1), 0.6 * wave(phase - 0.05))),
                  head.plus(Vector(-0.4 * wave(breaths * phase - 0.1), 0, 0.6 * wave(phase - 0.2))), breath,
                  lambda side: arm(side, hanging(side)), lambda side: Foot(Vector(x=0.01)))


def idle(phase: float) -> Tracks:
    return standing(phase, 2, Vector(), Vector(), lambda side, hanging: hanging)


class Gesture(NamedTuple):
    side: str
    start: float  # These two are phases of the loop.
    end: float
    arm: Arm


OFFER = Arm(swing=12, spread=20, twist=-12, elbow=82, palm=55, wrist=-12, curl=0.45)
EXPLAIN = Arm(swing=10, spread=22, twist=14, elbow=84, palm=20, wrist=-10, curl=0.6)
OPEN = Arm(swing=8, spread=23, twist=-24, elbow=76, palm=62, wrist=-16, curl=0.3)
GESTURES = (Gesture("right", 0.01, 0.33, OFFER), Gesture("left", 0.28, 0.72, EXPLAIN),
            Gesture("right", 0.35, 0.74, EXPLAIN), Gesture("left", 0.48, 0.72, OPEN),
            Gesture("right", 0.49, 0.74, OPEN), Gesture("left", 0.75, 0.99, OFFER))
BEATS = (0.12, 0.19, 0.40, 0.46, 0.59, 0.86)  # Stresses, on which the raised hands and the head dip.
RAISING = 0.075


def talk(phase: float) -> Tracks:
    def raised(gesture: Gesture, lag: float = 0) -> float:
        at = phase - lag
        return ease(gesture.start, gesture.start + RAISING, at) - ease(gesture.end - 1.3 * RAISING, gesture.end, at)

    def beat(lag: float) -> float:
        return sum(bump(at + lag, 0.024, phase) - 0.5 * bump(at + lag - 0.024, 0.024, phase) for at in BEATS)

    def gesturing(side: str, arm: Arm) -> Arm:
        for gesture in GESTURES:
            if gesture.side == side:
                goal = gesture.arm._replace(elbow=gesture.arm.elbow - 10 * beat(0) + 3 * wave(5 * phase),
                                            wrist=gesture.arm.wrist - 8 * beat(0.005))
                # The hand trails the elbow.
                hand = arm.towards(goal, raised(gesture, 0.008))
                arm = arm.towards(goal, raised(gesture))._replace(palm=hand.palm, wrist=hand.wrist, curl=hand.curl)
        return arm

    lead = sum(SIDES[gesture.side] * raised(gesture) for gesture in GESTURES if gesture.arm == OFFER)
    return standing(phase, 3, Vector(0.5 * beat(0), -2 * lead), Vector(1.6 * beat(-0.003), 0, 1.5 * lead), gesturing)


STRIDE = 1.1  # The ground that passes in one cycle.
STANCE = 0.6  # The part of a cycle for which a foot is down.


def planted(phase: float) -> Foot:
    """It lands on its heel, rolls flat, and leaves from its ball. What touches the ground moves with it."""
    pitch = -16 * (1 - ease(-0.02, 0.11, phase)) + 48 * (max(phase - 0.3, 0) / (STANCE - 0.3)) ** 2.2
    pivot = Vector(0, -ANKLE, BALL if pitch > 0 else HEEL)
    ankle = Vector(-0.02, 0, 0.275 - STRIDE * phase).plus(pivot).plus(turn(pitch).of(pivot), -1)
    return Foot(ankle, pitch, max(pitch, 0))


def stepping(phase: float) -> Foot:
    if phase <= STANCE:
        return planted(phase)
    part = (phase - STANCE) / (1 - STANCE)
    instant = 1e-4

    def arc(value: Callable[[Foot], float]) -> float:
        """A cubic that leaves and lands at the planted foot's speed."""
        start, end = value(planted(STANCE)), value(planted(0))
        leaving = (start - value(planted(STANCE - instant))) / instant * (1 - STANCE)
        landing = (value(planted(instant)) - end) / instant * (1 - STANCE)
        return start + (end - start) * ease(0, 1, part) + part * (1 - part) * (leaving * (1 - part) - landing * part)

    clearance = 0.045 * bump(0.26, 0.26, part) + 0.018 * bump(0.5, 0.4, part)
    return Foot(Vector(planted(0).ankle.x, arc(lambda foot: foot.ankle.y) + clearance, arc(lambda foot: foot.ankle.z)),
                arc(lambda foot: foot.pitch) - 14 * bump(0.55, 0.45, part), planted(STANCE).toes * (1 - ease(0, 0.4, part)))


def walk(phase: float) -> Tracks:
    """The left heel lands at 0, and the right half way."""

    def own_phase(side: str) -> float:
        return (phase + (0 if side == "left" else 0.5)) % 1

    def swinging(side: str) -> Arm:
        at = own_phase(side) - 0.27
        return Arm(swing=-3 + 15 * wave(at), spread=20, elbow=24 + 11 * wave(at - 0.06), wrist=4 + 3 * wave(at - 0.15))

    left_ahead = wave(phase + 0.25)
    shift = Vector(0.014 * wave(phase - 0.04), -0.018 + 0.013 * wave(2 * phase - 0.28))
    return figure(turn(0, -4.5 * left_ahead, 1.2 * wave(phase + 0.08)), shift,
                  Vector(2.5 + 0.5 * wave(2 * phase), 3 * left_ahead, -0.5 * wave(phase)),
                  Vector(0.5 + 0.5 * wave(2 * phase - 0.1)), 0, swinging, lambda side: stepping(own_phase(side)))


def needed_keys(rows: Sequence[Sequence[float]], tolerance: float) -> list[int]:
    """Rows between which straight lines stay within `tolerance` of all the others."""

    def fits(first: int, last: int) -> bool:
        return all(abs(a + (b - a) * (i - first) / (last - first) - value) <= tolerance
                   for i in range(first + 1, last) for a, b, value in zip(rows[first], rows[last], rows[i]))

    if all(row == rows[0] for row in rows):
        return [0]
    keys = [0]
    for last in range(2, len(rows)):
        if not fits(keys[-1], last):
            keys.append(last - 1)
    return [*keys, len(rows) - 1]


def track_text(name: str, poses: Sequence[Pose], tolerance: float) -> str:
    channels = [f"bone.{bone}{'.rotation' if isinstance(value, Turn) else ''}.{part}"
                for bone, value in poses[0].items() for part in value._fields]
    rows = [[part for value in pose.values() for part in value] for pose in poses]
    items = []
    for key in needed_keys(rows, tolerance):
        values = ",".join(f"{round(value, 4) + 0.0:g}" for value in rows[key])
        items.append(f'    {{"time_ms": {key * STEP_MS}, "values": [{values}]}}')
    head = f'  {{"name": "{name}", "type": "curve", "channels": {json.dumps(channels)}, "items": [\n'
    return head + ",\n".join(items) + "\n  ]}"


def write_loop(motion: Callable[[float], Tracks], length_ms: int, tolerance: float) -> None:
    """`tolerance` is the trunk's, in a quaternion's parts. Nobody watches the limbs as closely."""
    steps = length_ms // STEP_MS
    frames = [motion(step % steps / steps) for step in range(steps + 1)]
    slack = {"trunk": 1, "leg": 2, "arm": 3, "fingers": 30}
    tracks = [track_text(name, [frame[name] for frame in frames], tolerance * slack[name.split()[-1]])
              for name in frames[0]]
    head = ('{"troupe": 1, "comment": "Written by tools/make_loops.py", '
            f'"timelines": [{{"name": "{motion.__name__}", "end_ms": {length_ms}, "tracks": [\n')
    (FOLDER / f"{motion.__name__}.troupe").write_text(head + ",\n".join(tracks) + "\n]}]}\n")


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    write_loop(idle, 8000, 0.0003)
    write_loop(talk, 12000, 0.0007)
    write_loop(walk, 1120, 0.0008)


if __name__ == "__main__":
    main()
