"""The features of a figure's face, which lie on its round head, and the shapes that move them."""

import math
from dataclasses import dataclass, replace

from head.geometry import LEFT, RIGHT, Mesh, Vec, circle, colour

CENTRE = Vec(0, 1385, 0)
RADIUS = 205

INK, WHITE, MOUTH, TONGUE = colour(0x2A2030), colour(0xFFFFFF), colour(0x5A1F2A), colour(0xE8737A)


@dataclass(frozen=True)
class Pose:
    """Lengths are millimetres. A pair is the left and the right."""

    mouth_width: float = 36
    mouth_open: float = 7
    smile: float = 8
    eye_open: tuple[float, float] = (1, 1)
    brow_lift: tuple[float, float] = (0, 0)
    brow_slope: float = 0
    look: tuple[float, float] = (0, 0)


REST = Pose()
SHAPES = {
    "viseme_PP": replace(REST, mouth_width=31, mouth_open=4, smile=3),
    "viseme_aa": replace(REST, mouth_width=35, mouth_open=58, smile=4),
    "viseme_E": replace(REST, mouth_width=44, mouth_open=36),
    "viseme_ih": replace(REST, mouth_width=45, mouth_open=23),
    "viseme_oh": replace(REST, mouth_width=24, mouth_open=50, smile=0),
    "viseme_ou": replace(REST, mouth_width=16, mouth_open=28, smile=0),
    "mouthSmile": replace(REST, mouth_width=54, mouth_open=12, smile=26),
    "happy": replace(REST, mouth_width=50, mouth_open=32, smile=24, brow_lift=(10, 10)),
    "sad": replace(REST, smile=-16, brow_slope=-12),
    "angry": replace(REST, mouth_width=30, smile=-10, brow_lift=(-12, -12), brow_slope=14),
    "surprised": replace(REST, mouth_width=21, mouth_open=44, smile=0, eye_open=(1.15, 1.15), brow_lift=(18, 18)),
    "blink_L": replace(REST, eye_open=(0.12, 1)),
    "blink_R": replace(REST, eye_open=(1, 0.12)),
    "browUp_L": replace(REST, brow_lift=(18, 0)),
    "browUp_R": replace(REST, brow_lift=(0, 18)),
    "browDown_L": replace(REST, brow_lift=(-12, 0)),
    "browDown_R": replace(REST, brow_lift=(0, -12)),
    "lookLeft": replace(REST, look=(16, 0)),
    "lookRight": replace(REST, look=(-16, 0)),
    "lookUp": replace(REST, look=(0, 10)),
    "lookDown": replace(REST, look=(0, -10)),
}


def _patch(mesh: Mesh, middle: tuple[float, float], rim: list[tuple[float, float]], lift: float, tint: Vec) -> None:
    def on_head(x: float, y: float) -> tuple[Vec, Vec]:
        return CENTRE + Vec(x, y, math.sqrt(RADIUS**2 - x * x - y * y) + lift), tint

    mesh.loft([[on_head(*middle)], [on_head(*point) for point in rim]])


def _oval(mesh: Mesh, x: float, y: float, size: tuple[float, float], lift: float, tint: Vec, slope: float = 0) -> None:
    _patch(mesh, (x, y), [(x + c * size[0], y + s * size[1] + c * slope) for c, s in circle(12)], lift, tint)


def features(pose: Pose, skin: Vec, hair: Vec) -> Mesh:
    mesh = Mesh()
    for index, side in enumerate((LEFT, RIGHT)):
        x, y, opening = side * 68 + pose.look[0], -12 + pose.look[1], pose.eye_open[index]
        _oval(mesh, x, y, (21, 29 * opening), 4, INK)
        _oval(mesh, x + 6, y + 11 * opening, (7, 8 * (opening - 0.12)), 6, WHITE)
        _oval(mesh, side * 70, 44 + pose.brow_lift[index], (26, 6), 4, hair * 0.6, side * (pose.brow_slope - 3))
        _oval(mesh, side * 116, -62, (23, 15), 2, skin.towards(TONGUE, 0.45))

    def lip(c: float, s: float) -> tuple[float, float]:
        return c * pose.mouth_width, -84 + pose.smile * (c * c - 0.4) + pose.mouth_open * (s / 2 - 0.25)

    _patch(mesh, lip(0, 0), [lip(c, s) for c, s in circle(16)], 4, MOUTH)
    _patch(mesh, lip(0, -0.55), [lip(c * 0.5, s * 0.3 - 0.55) for c, s in circle(8)], 6, TONGUE)
    return mesh
