"""Small toy-like people: one skinned body in a T-pose, and a face that morphs."""

from collections.abc import Callable
from dataclasses import dataclass

from head.geometry import LEFT, RIGHT, Mesh, Vec, colour, ramp
from head.glb import Glb

from . import face
from .solids import capsule, ellipsoid, sphere, turned

SIDES = {"Left": LEFT, "Right": RIGHT}
TRUNK = {"Hips": 740, "Spine": 840, "Chest": 980, "Neck": 1150, "Head": 1205}
ARM = {"Arm": Vec(165, 1095), "ForeArm": Vec(375, 1095), "Hand": Vec(570, 1095)}
LEG = {"UpLeg": Vec(82, 710), "Leg": Vec(82, 400), "Foot": Vec(82, 85)}

# Each bone's place and parent.
BONES: dict[str, tuple[Vec, str]] = {
    name: (Vec(0, height), parent) for (name, height), parent in zip(TRUNK.items(), ["", *TRUNK])
}
for _prefix, _side in SIDES.items():
    for _limb, _root in ((ARM, "Chest"), (LEG, "Hips")):
        for (_name, _place), _parent in zip(_limb.items(), [_root, *(_prefix + each for each in _limb)]):
            BONES[_prefix + _name] = (_place.on_side(_side), _parent)


def _bun(mesh: Mesh, hair: Vec, _top: Vec) -> None:
    sphere(mesh, face.CENTRE + Vec(0, 225, -60), 88, hair)


def _puffs(mesh: Mesh, hair: Vec, _top: Vec) -> None:
    for side in (LEFT, RIGHT):
        sphere(mesh, face.CENTRE + Vec(side * 190, 140, -30), 100, hair)


def _beanie(mesh: Mesh, _hair: Vec, top: Vec) -> None:
    turned(mesh, face.CENTRE, [(0, 265), (110, 242), (185, 180), (215, 125), (224, 120), (226, 85), (150, 85)], top, 20)
    sphere(mesh, face.CENTRE + Vec(0, 290), 46, colour(0xFFF4E0), 9)


def _hat(mesh: Mesh, _hair: Vec, _top: Vec) -> None:
    outline = [(0, 275), (130, 268), (178, 230), (198, 130), (320, 112), (320, 100), (150, 100)]
    turned(mesh, face.CENTRE, outline, colour(0xE3C07A), 20)


def _ponytail(mesh: Mesh, hair: Vec, _top: Vec) -> None:
    capsule(mesh, face.CENTRE + Vec(0, 90, -240), face.CENTRE + Vec(0, -170, -275), (78, 38), hair)


def _quiff(mesh: Mesh, hair: Vec, _top: Vec) -> None:
    capsule(mesh, face.CENTRE + Vec(45, 180, 115), face.CENTRE + Vec(-70, 170, 40), (72, 58), hair)


@dataclass(frozen=True)
class Person:
    """Colours are sRGB."""

    skin: int
    hair: int
    top: int
    trousers: int
    style: Callable[[Mesh, Vec, Vec], None]


PEOPLE = {
    "Ada": Person(0xF2C6A0, 0xA8442A, 0x2BB5A3, 0x33405E, _bun),
    "Bo": Person(0x9A6444, 0x2B2026, 0xF4B63F, 0x3D6B8C, _puffs),
    "Cai": Person(0xE6B88A, 0x30303C, 0xE5594F, 0x3A3A48, _beanie),
    "Dev": Person(0xBC8458, 0x38261E, 0x5B8DEF, 0xD9C7A5, _quiff),
    "Eli": Person(0xF5D2B8, 0xC9C4C0, 0x6FAF5B, 0x6B4A36, _hat),
    "Fen": Person(0xD9A07A, 0x6B4A9E, 0xF08CB4, 0x2F3B52, _ponytail),
}


def _head(mesh: Mesh, person: Person) -> None:
    skin, hair = colour(person.skin), colour(person.hair)
    sphere(mesh, face.CENTRE, face.RADIUS, skin, 24)
    sphere(mesh, face.CENTRE + Vec(0, -45, 196), 15, skin * 0.9, 6)
    for side in (LEFT, RIGHT):
        ellipsoid(mesh, face.CENTRE + Vec(side * 204, -30, 10), Vec(24, 40, 28), skin, 6)

    # A cap, tipped back, whose rim tucks into the head.
    def cap(unit: Vec) -> tuple[Vec, Vec]:
        way = Vec(unit.x, 0.8 * unit.z - 0.6 * unit.y, -0.6 * unit.z - 0.8 * unit.y)
        return face.CENTRE + way * (face.RADIUS + 22 - 50 * ramp(0, -0.35, unit.z)), hair

    mesh.ball(cap, 20, 14)
    person.style(mesh, hair, colour(person.top))


def _body(person: Person) -> tuple[Mesh, list[int]]:
    """With the joint of each point."""
    skin, top, trousers = colour(person.skin), colour(person.top), colour(person.trousers)
    mesh = Mesh()
    joints: list[int] = []

    def tie(bone: str) -> None:
        joints.extend([list(BONES).index(bone)] * (len(mesh.points) - len(joints)))

    ellipsoid(mesh, Vec(0, 745), Vec(158, 110, 120), trousers)
    tie("Hips")
    jumper = [(0, 1172), (80, 1162), (142, 1115), (158, 1020), (158, 900), (168, 790), (158, 765), (0, 765)]
    first = len(mesh.points)
    turned(mesh, Vec(), jumper, top, 16)
    mesh.points[first:] = [Vec(point.x, point.y, point.z * 0.8) for point in mesh.points[first:]]
    joints.extend(list(BONES).index("Chest" if point.y > 950 else "Spine") for point in mesh.points[first:])
    ellipsoid(mesh, Vec(0, 1170), Vec(100, 36, 92), colour(0xFFF4E0), 10)
    tie("Neck")
    _head(mesh, person)
    tie("Head")
    for prefix, side in SIDES.items():
        limbs = (("Arm", "ForeArm", (56, 48), top), ("ForeArm", "Hand", (48, 42), top),
                 ("UpLeg", "Leg", (76, 62), trousers), ("Leg", "Foot", (62, 52), trousers))
        for start, end, radii, tint in limbs:
            capsule(mesh, BONES[prefix + start][0], BONES[prefix + end][0], radii, tint)
            tie(prefix + start)
        ellipsoid(mesh, Vec(side * 630, 1095), Vec(60, 40, 50), skin, 9)
        tie(prefix + "Hand")
        capsule(mesh, Vec(side * 82, 58, -10), Vec(side * 82, 52, 95), (60, 54), colour(0xFFF4E0))
        tie(prefix + "Foot")
    return mesh, joints


def sculpt(person: Person) -> bytes:
    glb = Glb()
    paint = glb.material("Paint", 0.8)

    def features(pose: face.Pose) -> Mesh:
        return face.features(pose, colour(person.skin), colour(person.hair))

    rest = features(face.REST)
    morphs = {name: (rest, features(pose)) for name, pose in face.SHAPES.items()}
    face_node = glb.node("Face", mesh=glb.morphing_mesh("Face", glb.primitive(rest, paint, BONES["Head"][0]), morphs))

    nodes: dict[str, int] = {}
    for name, (place, parent) in reversed(BONES.items()):
        children = [nodes[each] for each in BONES if BONES[each][1] == name] + [face_node] * (name == "Head")
        offset = place - (BONES[parent][0] if parent else Vec())
        nodes[name] = glb.node(name, offset, children=children) if children else glb.node(name, offset)

    mesh, joints = _body(person)
    skinned = glb.mesh("Body", [glb.primitive(mesh, paint, Vec(), True, **glb.joints(joints))])
    body = glb.node("Body", mesh=skinned, skin=glb.skin({nodes[name]: BONES[name][0] for name in BONES}))
    return glb.finish(glb.node("Person", children=[nodes["Hips"], body]), "make_example_world.py")
