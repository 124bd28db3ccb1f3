"""The bare form of the head, its hairline, and the colour of its skin."""

import math
from collections.abc import Callable
from functools import cache

from .geometry import Vec, bell, colour, mix, ramp

SKIN = colour(0xF2B690)
BLUSH = colour(0xF2836F)
SKIN_SHADE = colour(0xC47A58)

# Azimuth and elevation in degrees: over the brow, down before the ear, round it, and to the nape.
HAIRLINE = [(0, 44), (35, 41), (58, 27), (72, 4), (82, 0), (92, 6), (104, -4), (118, -26), (145, -38), (180, -41)]


def _ellipsoid(point: Vec, centre: Vec, radii: Vec) -> float:
    p = point - centre
    return (math.hypot(p.x / radii.x, p.y / radii.y, p.z / radii.z) - 1) * min(radii.x, radii.y, radii.z)


def _blend(a: float, b: float, reach: float) -> float:
    return (a + b - math.hypot(a - b, reach)) / 2


def _outside(point: Vec) -> float:
    cranium = _ellipsoid(point, Vec(0, 14, -4), Vec(85, 88, 88))
    cheeks = _ellipsoid(point, Vec(0, -30, 10), Vec(82, 58, 73))
    chin = _ellipsoid(point, Vec(0, -60, 38), Vec(36, 33, 36))
    return _blend(_blend(cranium, cheeks, 8), chin, 8)


def _surface(line: Callable[[float], Vec], inside: float) -> Vec:
    outside = 140.0
    for _ in range(22):
        middle = (inside + outside) / 2
        inside, outside = (inside, middle) if _outside(line(middle)) > 0 else (middle, outside)
    return line(inside)


@cache
def towards(direction: Vec) -> Vec:
    """The point of the skull that lies this way from its centre."""
    unit = direction.unit()
    return _surface(lambda distance: unit * distance, 0)


@cache
def front(x: float, y: float) -> Vec:
    """The point of the face that is seen here from straight ahead."""
    return _surface(lambda z: Vec(x, y, z), 20)


def hairline_deg(azimuth_deg: float) -> float:
    azimuth = abs((azimuth_deg + 180) % 360 - 180)
    (a, first), (b, second) = next(span for span in zip(HAIRLINE, HAIRLINE[1:]) if azimuth <= span[1][0])
    return mix(first, second, (azimuth - a) / (b - a))


def under_hair_deg(point: Vec) -> float:
    """How far above the hairline a point is."""
    return math.degrees(math.asin(point.unit().y)) - hairline_deg(math.degrees(math.atan2(point.x, point.z)))


def complexion(point: Vec) -> Vec:
    """With soft shadows painted in, so that the form reads in any light."""
    ahead = ramp(0, 30, point.z)
    blush = 0.62 * bell((abs(point.x) - 55) / 19, (point.y + 33) / 14) * ahead
    below_nose = 0.45 * bell(point.x / 13, (point.y + 28) / 6) * ahead
    shade = max(below_nose, 0.6 * ramp(-16, 2, under_hair_deg(point)), 0.5 * ramp(-0.75, -1, point.unit().y))
    return SKIN.towards(BLUSH, blush).towards(SKIN_SHADE, shade)
