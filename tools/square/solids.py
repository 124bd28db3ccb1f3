"""Simple solids, added to a mesh. Lengths are millimetres, and y is up."""

import math
from collections.abc import Sequence

from head.geometry import UP, Mesh, Vec, circle


def ellipsoid(mesh: Mesh, centre: Vec, radii: Vec, tint: Vec, around: int = 12) -> None:
    def vertex(unit: Vec) -> tuple[Vec, Vec]:
        return centre + Vec(unit.x * radii.x, unit.z * radii.y, -unit.y * radii.z), tint

    mesh.ball(vertex, around, around * 2 // 3)


def sphere(mesh: Mesh, centre: Vec, radius: float, tint: Vec, around: int = 12) -> None:
    ellipsoid(mesh, centre, Vec(radius, radius, radius), tint, around)


def capsule(mesh: Mesh, start: Vec, end: Vec, radii: tuple[float, float], tint: Vec, around: int = 10) -> None:
    along = (start - end).unit()
    across = along.cross(UP if abs(along.y) < 0.9 else Vec(0, 0, 1)).unit()

    def vertex(unit: Vec) -> tuple[Vec, Vec]:
        centre, radius = (start, radii[0]) if unit.z > 0 else (end, radii[1])
        return centre + (across * unit.x + along.cross(across) * unit.y + along * unit.z) * radius, tint

    mesh.ball(vertex, around, around // 2 | 1)


def turned(mesh: Mesh, foot: Vec, outline: Sequence[tuple[float, float]], tint: Vec, around: int) -> None:
    """As on a lathe. The outline is radii and heights, and goes outwards and down to be seen from above or outside."""
    mesh.loft([
        [(foot + Vec(c * radius, height, -s * radius), tint) for c, s in circle(around if radius else 1)]
        for radius, height in outline
    ])


def drum(mesh: Mesh, foot: Vec, radius: float, height: float, tints: tuple[Vec, Vec], around: int = 24) -> None:
    """With a sharp edge between its top and its side, which have a tint each."""
    turned(mesh, foot, [(0, height), (radius * 0.6, height), (radius, height)], tints[0], around)
    turned(mesh, foot, [(radius, height), (radius, 0)], tints[1], around)


def quad(mesh: Mesh, corners: Sequence[Vec], tint: Vec) -> None:
    """Its corners go anticlockwise."""
    a, b, c, d = mesh.add([(corner, tint) for corner in corners])
    mesh.triangles += [(a, b, c), (a, c, d)]


def on_ring(radius: float, bearing_deg: float, height: float = 0) -> Vec:
    """A bearing of 0 is towards +z, and 90 towards +x."""
    return Vec(radius * math.sin(math.radians(bearing_deg)), height, radius * math.cos(math.radians(bearing_deg)))
