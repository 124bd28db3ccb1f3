"""Vectors, colours, and the surfaces that every part is made of."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

Triangle = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Vec:
    """A point, a direction, or a linear colour."""

    x: float = 0
    y: float = 0
    z: float = 0

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return Vec(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float) -> Vec:
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec) -> Vec:
        return Vec(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def unit(self) -> Vec:
        return self * (1 / self.length())

    def towards(self, other: Vec, share: float) -> Vec:
        return self + (other - self) * share

    def on_side(self, side: int) -> Vec:
        """Mirrored if `side` is the right."""
        return Vec(self.x * side, self.y, self.z)


LEFT, RIGHT = 1, -1
UP = Vec(0, 1, 0)


def colour(srgb: int) -> Vec:
    levels = ((srgb >> shift & 0xFF) / 255 for shift in (16, 8, 0))
    return Vec(*(c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in levels))


def mix(a: float, b: float, share: float) -> float:
    return a + (b - a) * share


def ramp(start: float, end: float, value: float) -> float:
    """Eases from 0 at `start` to 1 at `end`, which may be the smaller."""
    t = min(1.0, max(0.0, (value - start) / (end - start)))
    return t * t * (3 - 2 * t)


def bell(*distances: float) -> float:
    return math.exp(-sum(d * d for d in distances))


def circle(count: int) -> list[tuple[float, float]]:
    """Cosines and sines, anticlockwise, and exactly zero on the axes."""
    angles = (math.tau * i / count for i in range(count))
    return [(round(math.cos(angle), 12), round(math.sin(angle), 12)) for angle in angles]


def arc(count: int) -> list[float]:
    """From 0 to 1, closer together at the ends, where rounded forms turn fastest."""
    return [0.5 - 0.5 * math.cos(math.pi * i / (count - 1)) for i in range(count)]


def bearing(azimuth_deg: float, elevation_deg: float) -> Vec:
    """The direction that far to the left of ahead, and that far up."""
    azimuth, elevation = math.radians(azimuth_deg), math.radians(elevation_deg)
    return Vec(math.sin(azimuth) * math.cos(elevation), math.sin(elevation), math.cos(azimuth) * math.cos(elevation))


def bezier(controls: Sequence[Vec], t: float) -> Vec:
    while len(controls) > 1:
        controls = [a.towards(b, t) for a, b in zip(controls, controls[1:])]
    return controls[0]


Vertex = tuple[Vec, Vec]  # A position and a colour.


@dataclass
class Mesh:
    points: list[Vec] = field(default_factory=list)
    colours: list[Vec] = field(default_factory=list)
    triangles: list[Triangle] = field(default_factory=list)

    def add(self, vertices: Sequence[Vertex]) -> list[int]:
        first = len(self.points)
        self.points += [point for point, _ in vertices]
        self.colours += [tint for _, tint in vertices]
        return list(range(first, len(self.points)))

    def loft(self, loops: Sequence[Sequence[Vertex]], flip: bool = False) -> list[int]:
        """Skins closed loops, and returns the last one's indexes. A loop of one vertex is a pole.

        Anticlockwise loops that widen face the viewer.
        """
        rows = [self.add(loop) for loop in loops]
        count = max(len(row) for row in rows)
        for inner, outer in zip(rows, rows[1:]):
            for i in range(count):
                a, d = inner[i % len(inner)], inner[(i + 1) % len(inner)]
                b, c = outer[i % len(outer)], outer[(i + 1) % len(outer)]
                # Diagonals mirror from quarter to quarter, so that the two sides shade alike.
                for p, q, r in ((a, b, c), (a, c, d)) if 4 * i // count % 2 else ((a, b, d), (b, c, d)):
                    if len({p, q, r}) == 3:
                        self.triangles.append((p, r, q) if flip else (p, q, r))
        return rows[-1]

    def ball(self, vertex: Callable[[Vec], Vertex], around: int, rows: int, flip: bool = False) -> None:
        """A sphere with its poles on z, each point of which `vertex` moves and colours."""
        loops = []
        for row in range(rows + 1):
            radius, z = math.sin(math.pi * row / rows), math.cos(math.pi * row / rows)
            loops.append([vertex(Vec(c * radius, s * radius, z)) for c, s in circle(around if row % rows else 1)])
        self.loft(loops, flip)

    def stroke(self, sections: Sequence[Section], around: int) -> None:
        """A tube of oval sections that closes to a point at each end."""
        loops = [[(sections[0].centre, sections[0].tint)]]
        for before, at, after in zip(sections, sections[1:], sections[2:]):
            along = (after.centre - before.centre).unit()
            across = along.cross(at.outward).unit()
            outward = across.cross(along)
            loops.append([
                (
                    at.centre + outward * (s * at.half_depth) + across * (c * at.half_width),
                    at.tint * mix(1, at.flank_shade, 1 - max(s, 0)),
                )
                for c, s in circle(around)
            ])
        self.loft([*loops, [(sections[-1].centre, sections[-1].tint)]])

    def normals(self) -> list[Vec]:
        """By Max's weights, which stay smooth where triangles are uneven."""
        sums = [Vec(0, 0, 1e-12)] * len(self.points)
        for a, b, c in self.triangles:
            ab, bc, ca = (self.points[q] - self.points[p] for p, q in ((a, b), (b, c), (c, a)))
            normal = ab.cross(bc)
            for corner, first, second in ((a, ab, ca), (b, ab, bc), (c, bc, ca)):
                sums[corner] += normal * (1 / (first.dot(first) * second.dot(second) + 1e-3))
        return [total.unit() for total in sums]


@dataclass(frozen=True)
class Section:
    centre: Vec
    outward: Vec
    half_width: float
    half_depth: float
    tint: Vec
    flank_shade: float = 1


def triangulate(directions: Sequence[Vec]) -> list[Triangle]:
    """The Delaunay triangles of points on the unit sphere, which are their convex hull."""

    def plane(a: int, b: int, c: int) -> tuple[Vec, float]:
        normal = (directions[b] - directions[a]).cross(directions[c] - directions[a]).unit()
        return normal, normal.dot(directions[a])

    faces = {face: plane(*face) for face in ((0, 1, 2), (0, 2, 1))}
    for index in range(3, len(directions)):
        seen = [face for face, (normal, offset) in faces.items() if normal.dot(directions[index]) > offset + 1e-11]
        edges = [edge for a, b, c in seen for edge in ((a, b), (b, c), (c, a))]
        for face in seen:
            del faces[face]
        faces.update({(a, b, index): plane(a, b, index) for a, b in edges if (b, a) not in edges})
    return list(faces)
