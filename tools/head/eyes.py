"""Eyeballs, lids, lashes and brows.

Each eye is a shallow cap of a large ball. A morph moves a lid in a straight line, and so flat a cap lets that
line stay clear of the ball at every weight.
"""

import math
from dataclasses import dataclass

from . import skull
from .geometry import UP, Mesh, Section, Vec, Vertex, arc, bell, bezier, circle, colour, mix, ramp

BALL_RADIUS = 40
LID_CLEARANCE = 3.1
HALF_WIDTH, ABOVE, BELOW = 19.5, 20.0, 18.0  # The opening, from its middle.
SHUT_DROP = 8.5  # The lids meet this far below the middle.
SOCKET = 1.52  # The lids' outermost loop, in openings.
AROUND = 28

# The left eye's frame. The right eye is its mirror image.
MIDDLE = skull.front(37, 1)
FACING = Vec(0.37, 0.02, 0.93).unit()
OUTWARD = UP.cross(FACING).unit()
CENTRE = MIDDLE - FACING * (BALL_RADIUS + 1.6)

WHITE = colour(0xFFFCF6)
LASH = colour(0x2E1712)
BROW = colour(0x5A2A1A)
# Radius and colour, from the pupil outwards.
IRIS = [(0, 0x120B0C), (8.6, 0x120B0C), (9.2, 0x2C7F73), (11.6, 0x3FA78F), (13.5, 0x24756D), (14.8, 0x12333A)]


@dataclass(frozen=True)
class Eye:
    """Millimetres upwards from rest, but for `shut`."""

    shut: float = 0
    upper_lid: float = 0
    lower_lid: float = 0
    lid_slant: float = 0  # At the upper lid's inner end. Its outer end goes the other way.
    brow_inner: float = 0
    brow_middle: float = 0
    brow_outer: float = 0
    brow_knit: float = 0  # Towards the nose.


def _on_ball(out: float, up: float, height: float) -> Vec:
    ahead = math.sqrt((BALL_RADIUS + height) ** 2 - out * out - up * up)
    return CENTRE + OUTWARD * out + FACING.cross(OUTWARD) * up + FACING * ahead


def _on_lid(out: float, up: float) -> Vec:
    """The skin hugs the ball over the opening, and rejoins the skull around it."""
    hugging = _on_ball(out, up, LID_CLEARANCE)
    bare = skull.towards(hugging)
    return hugging.towards(bare, ramp(0.85, SOCKET, math.hypot(out / HALF_WIDTH, up / (ABOVE if up > 0 else BELOW))))


def _edge(eye: Eye, c: float, s: float) -> tuple[float, float]:
    bow = s * s
    if s > 0:
        parted = ABOVE * s - 3.4 * bow + (eye.upper_lid - eye.lid_slant * c) * s
    else:
        parted = BELOW * s + 1.2 * bow + eye.lower_lid * -s
    met = -SHUT_DROP * bow + (eye.upper_lid if s > 0 else eye.lower_lid) * bow
    return HALF_WIDTH * c, mix(parted, met, eye.shut) - 2 * abs(c) ** 3


def lids(eye: Eye, side: int) -> list[list[Vertex]]:
    """Loops of skin, from the ball outwards."""
    edge = [_edge(eye, c, s) for c, s in circle(AROUND)]
    loops = [[(_on_ball(out, up, -0.6).on_side(side), skull.SKIN_SHADE) for out, up in edge]]
    for share in (0, 0.1, 0.3, 0.52, 0.76, 1):
        loop = []
        for (out, up), (c, s) in zip(edge, circle(AROUND)):
            point = _on_lid(mix(out, SOCKET * HALF_WIDTH * c, share), mix(up, SOCKET * (ABOVE if s > 0 else BELOW) * s, share))
            shade = 0.55 * bell(share / 0.08) + 0.22 * max(s, 0) * ramp(1, 0.3, share)
            loop.append((point.on_side(side), skull.complexion(point).towards(skull.SKIN_SHADE, shade)))
        loops.append(loop)
    return loops


def add_lash(mesh: Mesh, eye: Eye, side: int) -> None:
    """It lies along the upper lid's edge, and is thicker towards the outer corner."""
    sections = []
    for c, s in reversed(circle(AROUND)[: AROUND // 2 + 1]):
        out, up = _edge(eye, c, s)
        half_width = mix(1.2, 2.6, ramp(-1.1, 0.3, c)) * mix(1, 0.5, ramp(0.8, 1, c))
        point = _on_lid(out + 0.5 * c, up + 0.4 * s) - FACING * 0.4
        sections.append(Section(point.on_side(side), FACING.on_side(side), half_width, 1.8, LASH))
    tip = _on_lid(HALF_WIDTH + mix(0.3, 1.8, eye.shut), mix(-6, -2, eye.shut))
    mesh.stroke([*sections, Section(tip.on_side(side), FACING, 0, 0, LASH)], 6)


def add_brow(mesh: Mesh, eye: Eye, side: int) -> None:
    spine = [
        Vec(16 - eye.brow_knit, 32 + eye.brow_inner),
        Vec(38 - eye.brow_knit / 2, 41 + 2 * eye.brow_middle - (eye.brow_inner + eye.brow_outer) / 2),
        Vec(59, 29.5 + eye.brow_outer),
    ]
    sections = []
    for t in arc(13):
        at = bezier(spine, t)
        point = skull.front(at.x, at.y).on_side(side)
        girth = (1 - abs(2 * t - 1) ** 5) ** 0.5 * mix(1, 0.6, t * t)
        sections.append(Section(point + point.unit() * 0.8, point.unit(), 4.9 * girth, 2.8 * girth, BROW))
    mesh.stroke(sections, 8)


def _disc(side: int, out: float, up: float, radius: float, height: float) -> list[Vec]:
    around = circle(24 if radius else 1)
    return [_on_ball(out + radius * c * side, up + radius * s, height).on_side(side) for c, s in around]


def ball(side: int) -> Mesh:
    """Only as much of the ball as can turn into view."""
    mesh = Mesh()
    shadow = colour(0xC9BDC0)
    white = [_disc(side, 0, 0, radius, 0) for radius in (0, 6, 12, 17, 22, 27, 32, 36)]
    mesh.loft([[(p, WHITE.towards(shadow, ramp(6, 22, p.y - MIDDLE.y))) for p in loop] for loop in white])
    iris = []
    for radius, tint in IRIS:
        loop = _disc(side, -1.6, 0, radius, 0.35)
        iris.append([(p, colour(tint) * mix(1.25, 0.3, ramp(-10, 9, p.y - MIDDLE.y))) for p in loop])
    mesh.loft(iris)
    return mesh


def glints(side: int) -> Mesh:
    """On the same side of both eyes, as one lamp would put them."""
    mesh = Mesh()
    for x, up, radius in ((-5.0, 5.4, 3.8), (5.6, -5.6, 1.7)):
        mesh.loft([[(p, Vec(1, 1, 1)) for p in _disc(side, x * side - 1.6, up, r, 0.6)] for r in (0, radius)])
    return mesh
