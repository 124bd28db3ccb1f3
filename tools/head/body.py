"""The neck, and shoulders in a jumper."""

from . import skull
from .geometry import Mesh, Vec, Vertex, circle, colour, ramp

BASE = -215.0  # The bust stands on this level.
JUMPER = colour(0x2B9C9A)
COLLAR = colour(0xF6C04F)


def _level(y: float, half_width: float, half_depth: float, tint: Vec, dip: float = 0) -> list[Vertex]:
    """A loop round the spine, whose front is `dip` lower than its sides."""
    return [(Vec(half_width * s, y - dip * c, half_depth * c - 6), tint) for c, s in circle(28)]


def neck() -> Mesh:
    mesh = Mesh()
    levels = [(-55, 31), (-85, 28), (-100, 27.5), (-112, 29), (-135, 33)]
    mesh.loft([_level(y, r, r, skull.SKIN.towards(skull.SKIN_SHADE, ramp(-140, -85, y))) for y, r in levels])
    return mesh


def jumper() -> Mesh:
    mesh = Mesh()
    levels: list[tuple[float, int, int]] = [(-116, 30, 29), (-121, 48, 38), (-128, 70, 45), (-136, 90, 50)]
    levels += [(-148, 105, 54), (-165, 115, 57), (-186, 120, 59), (-208, 121, 59), (BASE, 117, 55)]
    loops = [_level(y, w, d, JUMPER * (0.6 + 0.4 * ramp(-118, -138, y)), 7 * ramp(-165, -116, y)) for y, w, d in levels]
    mesh.loft([*loops, [(Vec(0, BASE, -6), JUMPER)]])
    roll = [(-116 + 9 * c, 35 + 8 * s, COLLAR * (0.85 + 0.15 * c)) for c, s in circle(10)]
    mesh.loft([_level(y, r + 1, r, tint, 6) for y, r, tint in roll + roll[:1]])
    return mesh
