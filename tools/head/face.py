"""The face as one skin, with the nose and ears that sit on it."""

import math
from dataclasses import dataclass
from functools import cache

from . import eyes, mouth, skull
from .eyes import Eye
from .geometry import LEFT, RIGHT, Mesh, Triangle, Vec, Vertex, bell, mix, ramp, triangulate
from .mouth import Mouth

SCATTER_COUNT = 1250  # Over the whole skull, before those that would be hidden are dropped.
SCATTER_MARGIN = 5.5


@dataclass(frozen=True)
class Pose:
    mouth: Mouth = Mouth()
    left: Eye = Eye()
    right: Eye = Eye()


def _openings(pose: Pose) -> tuple[Mesh, list[list[int]]]:
    """The loops round the mouth and the eyes, and the indexes of each outermost one."""
    mesh = Mesh()
    borders = [mesh.loft(mouth.lips(pose.mouth))]
    for eye, side in ((pose.left, LEFT), (pose.right, RIGHT)):
        loops = eyes.lids(eye, side)
        # The lids' edges stay put when the cheeks rise, so that they still meet.
        carried = [
            [(point + mouth.flesh(pose.mouth, point) * ramp(2, len(loops) - 1, row), tint) for point, tint in loop]
            for row, loop in enumerate(loops)
        ]
        borders.append(mesh.loft(carried, flip=side == RIGHT))
    return mesh, borders


def _is_clear_of(border: list[Vec], point: Vec) -> bool:
    crossings = sum(
        (a.y > point.y) != (b.y > point.y) and point.x < mix(a.x, b.x, (point.y - a.y) / (b.y - a.y))
        for a, b in zip(border, border[1:] + border[:1])
    )
    within = point.z > 20 and crossings % 2 == 1
    return not within and all((point - other).length() > SCATTER_MARGIN for other in border)


@cache
def _filling() -> tuple[list[Vec], list[Triangle]]:
    """The rest of the skin: points scattered evenly, and triangles that join them to the openings."""
    mesh, borders = _openings(Pose())
    outlines = [[mesh.points[i] for i in border] for border in borders]
    scatter = []
    for i in range(SCATTER_COUNT):
        z, angle = 1 - (2 * i + 1) / SCATTER_COUNT, i * math.pi * (3 - math.sqrt(5))
        radius = math.sqrt(1 - z * z)
        point = skull.towards(Vec(radius * math.cos(angle), radius * math.sin(angle), z))
        if skull.under_hair_deg(point) < 12 and all(_is_clear_of(outline, point) for outline in outlines):
            scatter.append(point)
    indexes = mesh.add([(point, Vec()) for point in scatter]) + [i for border in borders for i in border]
    hull = [(indexes[a], indexes[b], indexes[c]) for a, b, c in triangulate([mesh.points[i].unit() for i in indexes])]
    return scatter, [face for face in hull if not any(set(face) <= set(border) for border in borders)]


def skin(pose: Pose) -> Mesh:
    mesh, _ = _openings(pose)
    scatter, triangles = _filling()
    mesh.add([(point + mouth.flesh(pose.mouth, point), skull.complexion(point)) for point in scatter])
    mesh.triangles += triangles
    return mesh


def brows_and_lashes(pose: Pose) -> Mesh:
    mesh = Mesh()
    for eye, side in ((pose.left, LEFT), (pose.right, RIGHT)):
        eyes.add_brow(mesh, eye, side)
        eyes.add_lash(mesh, eye, side)
    return mesh


def _nose(p: Vec) -> Vertex:
    point = Vec(11.5 * p.x * (1 - 0.2 * p.y), 8.6 * p.y, 11 * p.z)
    tint = skull.SKIN.towards(skull.BLUSH, 0.5 * ramp(-0.2, 0.9, p.z - 0.5 * p.y))
    return skull.front(0, -21) + Vec(0, 0, 0.5) + point, tint.towards(skull.SKIN_SHADE, 0.5 * ramp(-0.3, -1, p.y))


def _ear(p: Vec, side: int) -> Vertex:
    hollow = bell(math.hypot(p.x + 0.1, p.y) ** 2 / 0.36) if p.z > 0 else 0
    out, up, ahead = 16 * p.x * (1 + 0.12 * p.y) + 2 * p.y, 20 * p.y, 7.5 * p.z - 8.5 * hollow
    point = Vec(92 + 0.87 * out + 0.5 * ahead, up - 13, 6 - 0.5 * out + 0.87 * ahead)
    return point.on_side(side), skull.SKIN.towards(skull.BLUSH, 0.25).towards(skull.BLUSH * 0.7, 0.8 * hollow)


def nose_and_ears() -> Mesh:
    mesh = Mesh()
    mesh.ball(_nose, 16, 10)
    mesh.ball(lambda p: _ear(p, LEFT), 16, 12)
    mesh.ball(lambda p: _ear(p, RIGHT), 16, 12, flip=True)
    return mesh
