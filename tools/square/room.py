"""A round square at dusk. Its light is painted into its vertices, so it costs a viewer almost nothing."""

import math
import random

from head.geometry import Mesh, Vec, bell, colour, ramp
from head.glb import Glb

from .layout import SPOTS, STAGE, STAGE_RADIUS, WALL_RADIUS
from .solids import capsule, drum, ellipsoid, on_ring, quad, sphere, turned

BAYS = 24
POSTS = [on_ring(WALL_RADIUS - 900, 30 * i + 15) for i in range(12)]
MAST_TOP = Vec(0, 6800, 0)
# Each is a place, a reach and a strength.
LAMPS = [
    (STAGE + Vec(0, 1500, 800), 4800, 0.85),
    (Vec(0, 1500, 1000), 6500, 0.5),
    *((post + Vec(0, 2400), 2600, 0.6) for post in POSTS),
    *((spot.place + Vec(0, 1000), 1700, 0.5) for spot in SPOTS if spot.plinth_radius),
]
DUSK, LAMPLIGHT = Vec(0.2, 0.21, 0.36), Vec(1, 0.72, 0.42)
STONE, WOOD, IRON, BRASS, VELVET = (colour(each) for each in (0xE2D3BE, 0xC8905A, 0x3A3644, 0xE8B95A, 0xC22F45))


def _lit(mesh: Mesh) -> Mesh:
    for i, (point, normal) in enumerate(zip(mesh.points, mesh.normals())):
        light = DUSK * (0.8 + 0.25 * normal.y)
        for place, reach, strength in LAMPS:
            way = place - point
            light += LAMPLIGHT * (strength * bell(way.length() / reach) * (0.6 + 0.4 * normal.dot(way.unit())))
        tint = mesh.colours[i]
        mesh.colours[i] = Vec(tint.x * light.x, tint.y * light.y, tint.z * light.z)
    return mesh


def _paving(draw: random.Random) -> Mesh:
    mesh = Mesh()
    turned(mesh, Vec(), [(0, 0), (1000, 0)], colour(0x49B8A8), 48)
    for ring, inner in enumerate(range(1000, WALL_RADIUS + 1, 1000)):
        tint = colour(0xC9785A) if ring in (1, 6) else STONE
        for stone in range(48):
            # Near the middle, several of these make one stone.
            if stone % (4 if ring < 2 else 2 if ring < 5 else 1) == 0:
                shade = draw.uniform(0.8, 1)
            start, end, outer = 7.5 * (stone + ring), 7.5 * (stone + ring + 1), inner + 1000
            quad(mesh, [on_ring(inner, start), on_ring(outer, start), on_ring(outer, end), on_ring(inner, end)],
                 tint * shade)
    return mesh


def _stage() -> Mesh:
    mesh = Mesh()
    foot = Vec(STAGE.x, 0, STAGE.z)
    drum(mesh, foot, STAGE_RADIUS + 450, STAGE.y / 2, (WOOD * 0.8, WOOD * 0.35), 48)
    drum(mesh, foot, STAGE_RADIUS, STAGE.y, (WOOD, WOOD * 0.4), 48)
    folds = 72
    for fold in range(folds):
        edges = [(STAGE_RADIUS - 250 - 170 * (each % 2), 100 + 160 * each / folds) for each in (fold, fold + 1)]
        for low, high, out, tint in ((0, 1800, 0, VELVET), (1800, 3700, 0, VELVET), (3500, 4050, 120, VELVET * 1.3),
                                     (3420, 3500, 120, BRASS * 1.6)):
            corners = [STAGE + on_ring(edges[side][0] - out, edges[side][1], height)
                       for side, height in ((0, low), (0, high), (1, high), (1, low))]
            quad(mesh, corners, tint * (1 - 0.35 * (fold % 2)))
            quad(mesh, corners[::-1], tint * 0.5)
    for bearing in (100, 260):
        column = STAGE + on_ring(STAGE_RADIUS - 330, bearing)
        turned(mesh, column, [(0, 4300), (260, 4200), (170, 4000), (170, 2000), (170, 300), (250, 0)], BRASS, 10)
    return mesh


def _plinths() -> Mesh:
    mesh = Mesh()
    for spot in SPOTS:
        if spot.plinth_radius:
            foot = Vec(spot.place.x, 0, spot.place.z)
            drum(mesh, foot, spot.plinth_radius, spot.place.y, (colour(0xFFF6E6), colour(0x3F8F8A)))
    return mesh


def _wall() -> Mesh:
    mesh = Mesh()
    turned(mesh, Vec(), [(WALL_RADIUS, 0), (WALL_RADIUS, 1100)], STONE * 0.8, 96)
    turned(mesh, Vec(), [(WALL_RADIUS - 80, 1100), (WALL_RADIUS - 80, 1220), (WALL_RADIUS + 500, 1220)], STONE, 96)
    for post in POSTS:
        turned(mesh, post, [(0, 4400), (45, 4350), (55, 2000), (60, 500), (150, 0)], IRON, 6)
    return mesh


def _trees(draw: random.Random) -> Mesh:
    mesh = Mesh()
    turned(mesh, Vec(), [(WALL_RADIUS, -20), (60_000, -20)], colour(0x2F5A48), BAYS)
    for bay in range(2 * BAYS):
        foot = on_ring(WALL_RADIUS + draw.uniform(2200, 7500), 7.5 * bay + draw.uniform(-2, 2))
        size, leaves = draw.uniform(1200, 2000), colour(draw.choice((0x4C9468, 0x3A7F66, 0x6BA060)))
        turned(mesh, foot, [(110, 2000), (170, 0)], WOOD * 0.4, 5)
        if bay % 3:
            ellipsoid(mesh, foot + Vec(0, 1400 + size), Vec(size, size * 1.1, size), leaves, 11)
        else:
            turned(mesh, foot, [(0, 4 * size), (size * 0.6, 2 * size), (size * 0.8, 1200), (0, 1200)], leaves, 8)
    return mesh


def _lanterns() -> Mesh:
    mesh = Mesh()
    tints = [colour(each) for each in (0xFFE2A0, 0xFF9C7A, 0xFFF3D6, 0x8FE8D8)]
    for number, post in enumerate(POSTS):
        sphere(mesh, post + Vec(0, 2700) - post.unit() * 200, 190, tints[0], 14)
        top = post + Vec(0, 4350)
        for end, count in ((MAST_TOP, 9), (POSTS[number - 1] + Vec(0, 4350), 5)):
            shares = [i / count for i in range(count + 1)]
            points = [top.towards(end, share) - Vec(0, 600 * math.sin(math.pi * share)) for share in shares]
            for i, (start, stop) in enumerate(zip(points, points[1:])):
                capsule(mesh, start, stop, (9, 9), IRON * 0.5, 4)
                if i:
                    sphere(mesh, start - Vec(0, 95), 95, tints[(i + number) % len(tints)], 7)
    for bearing in range(-70, 71, 14):
        sphere(mesh, STAGE + on_ring(STAGE_RADIUS - 120, bearing, 20), 60, tints[0], 7)
    return mesh


def _sky(draw: random.Random) -> Mesh:
    def vertex(unit: Vec) -> tuple[Vec, Vec]:
        way = Vec(unit.x, unit.z, -unit.y)
        glow = colour(0x8A5F9E).towards(colour(0xF7A072), ramp(0.8, -0.9, way.z))
        tint = glow.towards(colour(0x5A4A94), ramp(0, 0.3, way.y)).towards(colour(0x1C2150), ramp(0.1, 0.7, way.y))
        return way * 55_000, tint

    mesh = Mesh()
    mesh.ball(vertex, 20, 28, flip=True)
    for _ in range(140):
        bearing, rise = draw.uniform(0, 360), draw.uniform(0.28, 1.2)
        star = on_ring(52_000 * math.cos(rise), bearing, 52_000 * math.sin(rise))
        sphere(mesh, star, draw.uniform(45, 90), colour(0xE8E8FF), 3)
    return mesh


def build() -> bytes:
    draw = random.Random(1)
    glb = Glb()
    paint = glb.unlit_material("Paint")
    parts = {
        "Paving": _lit(_paving(draw)),
        "Stage": _lit(_stage()),
        "Plinths": _lit(_plinths()),
        "Wall": _lit(_wall()),
        "Trees": _lit(_trees(draw)),
        "Lanterns": _lanterns(),
        "Sky": _sky(draw),
    }
    meshes = {name: glb.mesh(name, [glb.primitive(mesh, paint, Vec(), is_lit=False)]) for name, mesh in parts.items()}
    root = glb.node("Square", children=[glb.node(name, mesh=mesh) for name, mesh in meshes.items()])
    return glb.finish(root, "make_example_world.py", extensionsUsed=["KHR_materials_unlit"])
