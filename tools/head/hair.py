"""A close cap of hair, and thick locks laid over it."""

import math
from typing import NamedTuple

from . import skull
from .geometry import Mesh, Section, Vec, bearing, bezier, colour, mix, ramp

HAIR = colour(0x8A3F22)
SHEEN = colour(0xB5602F)


class Lock(NamedTuple):
    path: list[tuple[float, float, float]]  # Bézier controls: azimuth and elevation in degrees, and height.
    half_width: float
    half_depth: float


LOCKS = [
    # The fringe sweeps from a parting over the left brow.
    Lock([(34, 50, 0), (10, 62, 26), (-36, 38, 20), (-66, 22, 9)], 21, 12),
    Lock([(40, 56, 2), (10, 82, 36), (-66, 56, 26), (-84, 24, 17)], 25, 14),
    Lock([(50, 62, 2), (150, 84, 30), (-110, 58, 24), (-108, 18, 14)], 27, 13),
    Lock([(32, 48, 0), (20, 48, 16), (2, 38, 12), (-22, 33, 5)], 12, 8),
    Lock([(28, 52, 0), (50, 52, 22), (64, 34, 16), (72, 12, 7)], 17, 11),
    Lock([(30, 60, 2), (80, 64, 26), (94, 40, 20), (98, 14, 14)], 23, 12),
    # Before the ears.
    Lock([(72, 34, 2), (76, 18, 9), (78, 2, 6), (71, -13, 1)], 10, 6),
    Lock([(-72, 34, 2), (-76, 18, 9), (-78, 2, 6), (-71, -13, 1)], 10, 6),
    # From the crown to the nape.
    Lock([(90, 76, 4), (130, 50, 20), (128, 0, 12), (122, -30, 9)], 28, 11),
    Lock([(150, 80, 4), (165, 46, 22), (164, -4, 12), (158, -42, 8)], 29, 11),
    Lock([(-150, 80, 4), (-165, 46, 22), (-164, -4, 12), (-158, -42, 8)], 29, 11),
    Lock([(-120, 76, 4), (-134, 48, 20), (-128, 0, 12), (-122, -30, 9)], 28, 11),
    # A tuft that will not lie down.
    Lock([(50, 70, 4), (44, 72, 34), (60, 70, 50), (76, 56, 44)], 9, 7),
    Lock([(56, 66, 4), (60, 64, 26), (72, 58, 34), (80, 48, 30)], 7, 5.5),
]


def _over_scalp(direction: Vec, height: float) -> Vec:
    return skull.towards(direction) + direction.unit() * height


def _add_cap(mesh: Mesh) -> None:
    loops = [[(_over_scalp(bearing(0, 90), 9), HAIR * 0.7)]]
    for share, height in ((0.2, 9), (0.4, 9), (0.58, 9), (0.74, 8.5), (0.88, 7), (0.97, 4), (1, -1.5)):
        directions = (bearing(a, mix(90, skull.hairline_deg(a), share)) for a in range(0, 360, 9))
        loops.append([(_over_scalp(direction, height), HAIR * 0.7) for direction in directions])
    mesh.loft(loops)


def _add_lock(mesh: Mesh, lock: Lock) -> None:
    directions = [bearing(azimuth, elevation) for azimuth, elevation, _ in lock.path]
    heights = [Vec(height) for _, _, height in lock.path]
    sections = []
    for t in (0, 0.02, 0.07, 0.15, 0.25, 0.36, 0.47, 0.58, 0.69, 0.79, 0.88, 0.95, 0.99, 1):
        direction = bezier(directions, t).unit()
        girth = math.pow(math.sin(math.pi * t**0.85), 0.62)
        tint = HAIR.towards(SHEEN, ramp(0, 0.4, t) * ramp(1.1, 0.4, t))
        centre = _over_scalp(direction, bezier(heights, t).x)
        outward = (direction + Vec(0, 0, 0.6 * ramp(30, 45, lock.path[2][2]))).unit()
        sections.append(Section(centre, outward, lock.half_width * girth, lock.half_depth * girth, tint, 0.62))
    mesh.stroke(sections, 10)


def hair() -> Mesh:
    mesh = Mesh()
    _add_cap(mesh)
    for lock in LOCKS:
        _add_lock(mesh, lock)
    return mesh
