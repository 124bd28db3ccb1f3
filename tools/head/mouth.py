"""Lips and the skin around them, the jaw, and all that is inside."""

import math
from dataclasses import dataclass

from . import skull
from .geometry import Mesh, Vec, Vertex, bell, circle, colour, mix, ramp

LEVEL = -50.0  # Where the lips meet.
AROUND = 36
SURROUND = (50, 21, 30)  # The outermost loop: to each side, above and below.
CORNER_SHARE = 0.3  # Of the jaw's travel.

LIP = colour(0xDE7868)
LIP_LINE = colour(0x7A2C28)
CAVITY = colour(0x47131B)
TEETH = colour(0xFFFDF6)
TONGUE = colour(0xF0707C)

# Each loop of the lips, from inside: its distance out in lips' thicknesses, its height, and its colour.
# None is the skin's.
LIP_LOOPS = [
    (0.2, -4.2, LIP_LINE),
    (0.0, -1.8, LIP_LINE),
    (0.13, 0.2, LIP_LINE.towards(LIP, 0.4)),
    (0.36, 1.5, LIP),
    (0.68, 1.7, LIP),
    (0.98, 1.0, LIP.towards(skull.SKIN, 0.25)),
    (1.3, 0.35, None),
]


@dataclass(frozen=True)
class Mouth:
    """Millimetres, but for `taper` and `fullness`. Pairs are for the left and the right."""

    half_width: float = 24
    curve: float = 5  # The corners' height over the middle.
    jaw: float = 0
    upper: float = 0  # The upper lip's lift.
    lower: float = 0  # The lower lip's drop, beyond the jaw's.
    corners: float = 0  # Their lift, which shifts the opening's widest part.
    taper: float = 1.3  # 1 opens as an ellipse, and 2 as an almond.
    fullness: float = 1
    side_rim: float = 2.2  # The lips' thickness at the corners.
    pout: float = 0
    tuck: float = 0  # The lower lip, backwards.
    shift: float = 0  # To the left.
    smile: tuple[float, float] = (0, 0)
    cheeks: tuple[float, float] = (0, 0)
    upper_teeth_ahead: float = 0
    lower_teeth_up: float = 0
    tongue_up: float = 0  # Its tip, as is the next.
    tongue_ahead: float = 0
    tongue_hump: float = 0


REST = Mouth()


def _sided(pair: tuple[float, float], x: float) -> float:
    return mix(pair[1], pair[0], ramp(-12, 12, x))


def _jaw_travel(mouth: Mouth) -> Vec:
    return Vec(0, -mouth.jaw, -0.22 * mouth.jaw)


def _jaw_share(point: Vec) -> float:
    return ramp(-30, -78, point.y) * ramp(-15, 55, point.z)


def flesh(mouth: Mouth, point: Vec) -> Vec:
    """How far the jaw, the cheeks and a smile move a point of the skin."""
    cheek = ramp(1, 0, math.hypot((abs(point.x) - 52) / 40, (point.y + 36) / 30)) * ramp(10, 40, point.z)
    swell = Vec(math.copysign(0.45, point.x), 0.7, 0.75) * (cheek * _sided(mouth.cheeks, point.x))
    corner = ramp(1, 0, math.hypot((abs(point.x) - 42) / 38, (point.y - LEVEL) / 27)) * ramp(10, 40, point.z)
    smile = _sided(mouth.smile, point.x)
    drawn = Vec(math.copysign(0.3, point.x) * max(smile, 0), 0.45 * smile) * corner
    return _jaw_travel(mouth) * (0.8 * _jaw_share(point)) + swell + drawn


def _lip(mouth: Mouth, c: float, s: float, distance: float) -> tuple[Vec, float]:
    """Where a point of the lips is seen from ahead with the jaw shut, and its share of the jaw's travel."""
    parting = math.pow(abs(s), mouth.taper)
    smile = _sided(mouth.smile, 12 * c)
    x = (mouth.half_width + 0.72 * max(smile, 0) * abs(c)) * c + mouth.shift
    y = LEVEL + mouth.curve * c * c + smile * (abs(c) ** 2.6 - 0.2) + mouth.corners * (1 - parting)
    y += (mouth.upper if s > 0 else -mouth.lower) * parting
    thickness = (4.6 if s > 0 else 6.2) * mouth.fullness
    point = Vec(x + c * mouth.side_rim * distance, y + s * thickness * distance)
    return point, mix(CORNER_SHARE, 0 if s > 0 else 1, parting)


def _skin(mouth: Mouth, c: float, s: float, distance: float, height: float, fade: float) -> Vec:
    """A point of the lips, or one that is `fade` of the way from them to the outermost loop."""
    outermost = Vec(SURROUND[0] * c, LEVEL + SURROUND[1 if s > 0 else 2] * s + REST.curve * c * c)
    posed, jaw_share = _lip(mouth, c, s, distance)
    seen, at_rest = posed.towards(outermost, fade), _lip(REST, c, s, distance)[0].towards(outermost, fade)
    hold = ramp(1, -0.15, fade) / ramp(1, -0.15, 0)
    swell = height * (mix(0.35, 1, abs(s)) * mouth.fullness if height > 0 else 1)
    ahead = swell + (mouth.pout - mouth.tuck * max(-s, 0) * ramp(2.2, 0.3, distance)) * hold * hold
    carried = flesh(mouth, skull.front(at_rest.x, at_rest.y)).towards(_jaw_travel(mouth) * jaw_share, hold)
    return skull.front(seen.x, seen.y) + Vec(0, 0, ahead) + carried


def lips(mouth: Mouth) -> list[list[Vertex]]:
    """Loops of skin, from inside the lips outwards."""
    rows = [(distance, height, 0.0, tint) for distance, height, tint in LIP_LOOPS]
    rows += [(LIP_LOOPS[-1][0], 0, fade, None) for fade in (0.17, 0.42, 0.7, 1)]
    return [
        [
            (_skin(mouth, c, s, *place), tint or skull.complexion(_skin(REST, c, s, *place)))
            for c, s in circle(AROUND)
        ]
        for *place, tint in rows
    ]


def _add_cavity(mesh: Mesh, mouth: Mouth) -> None:
    rim = [point for point, _ in lips(mouth)[0]]
    loops = [[(point, CAVITY) for point in rim]]
    for half_width, half_height, depth in ((38, 16, 10), (34, 15, 36)):
        loop = []
        for c, s in circle(AROUND):
            wall = skull.front(half_width * c, LEVEL + half_height * s) - Vec(0, 0, depth)
            loop.append((wall + _jaw_travel(mouth) * ramp(0.4, -0.6, s), CAVITY * (0.8 if depth < 20 else 0.5)))
        loops.append(loop)
    mesh.loft([*loops, [(Vec(0, LEVEL, 30), CAVITY * 0.35)]], flip=True)


def _add_teeth(mesh: Mesh, bite: float, gum: float, depth: float, offset: Vec) -> None:
    """One smooth band, since single teeth look fierce on so simple a face."""
    loops = []
    rounding = math.copysign(1.0, gum - bite)
    for i in range(-5, 6):
        x = 6.5 * i
        face = skull.front(x, LEVEL + min(gum, 0)).z - depth - 0.004 * x * x
        edge = bite + 0.0042 * x * x
        profile = [(gum, -2.5), (edge + 1.6 * rounding, 0.0), (edge + rounding, 0.0), (edge, -1.0), (gum, -5.0)]
        tint = TEETH * mix(1, 0.7, ramp(8, 32, abs(x)))
        loops.append([(Vec(x, LEVEL + y, face + z) + offset, tint) for y, z in profile])
    mesh.loft(loops, flip=gum > bite)


def _add_tongue(mesh: Mesh, mouth: Mouth) -> None:
    centre = skull.front(0, LEVEL) + Vec(0, -7.5, -31) + _jaw_travel(mouth) * 0.85

    def vertex(p: Vec) -> Vertex:
        tip = ramp(-0.3, 0.9, p.z)
        groove = bell(p.x / 0.2) * max(p.y, 0)
        lift = mouth.tongue_up * tip + mouth.tongue_hump * (1 - tip) - 1.2 * groove
        point = Vec(16 * p.x, 5.5 * p.y + lift, 20 * p.z + mouth.tongue_ahead * tip)
        return centre + point, TONGUE * (mix(0.45, 1, tip) * (1 - 0.25 * groove))

    mesh.ball(vertex, 12, 7)


def inside(mouth: Mouth) -> Mesh:
    mesh = Mesh()
    _add_cavity(mesh, mouth)
    _add_teeth(mesh, -2.2, 13, 5.5, Vec(0, 0, mouth.upper_teeth_ahead))
    _add_teeth(mesh, -3.6, -12, 6.5, _jaw_travel(mouth) + Vec(0, mouth.lower_teeth_up, -0.8 * mouth.tuck))
    _add_tongue(mesh, mouth)
    return mesh
