#!/usr/bin/env python3
"""Sculpts assets/head.glb, the model of the built-in character `head`. Every run writes the same file."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from head import body, eyes, face, hair, mouth
from head.face import Pose
from head.geometry import LEFT, RIGHT, Mesh, Vec
from head.glb import Glb
from head.shapes import shapes

MODEL = Path(__file__).resolve().parent.parent / "assets" / "head.glb"

# What each node turns about.
BUST = Vec(0, body.BASE, 0)
NECK = Vec(0, -122, -6)
HEAD = Vec(0, -72, -6)


def sculpt() -> bytes:
    glb = Glb()
    skin = glb.material("Skin", 0.65)
    locks = glb.material("Hair", 0.55)
    matte = glb.material("Matte", 1)
    glint = glb.material("Glint", 1, glow=Vec(1, 1, 1))

    def rigid(name: str, mesh: Mesh, material: int, origin: Vec) -> int:
        return glb.node(name, mesh=glb.mesh(name, [glb.primitive(mesh, material, origin)]))

    def morphing(name: str, make: Callable[[Pose], Mesh], material: int) -> int:
        posed = cache(make)
        morphs = {morph: (posed(shape.start), posed(shape.end)) for morph, shape in shapes().items()}
        return glb.node(name, mesh=glb.morphing_mesh(name, glb.primitive(posed(Pose()), material, HEAD), morphs))

    def eye(name: str, side: int) -> int:
        centre = eyes.CENTRE.on_side(side)
        parts = [glb.primitive(eyes.ball(side), matte, centre), glb.primitive(eyes.glints(side), glint, centre)]
        return glb.node(name, centre - HEAD, mesh=glb.mesh(name, parts))

    features = [
        morphing("Face", face.skin, skin),
        morphing("Mouth", lambda pose: mouth.inside(pose.mouth), matte),
        morphing("Brows", face.brows_and_lashes, matte),
        rigid("NoseAndEars", face.nose_and_ears(), skin, HEAD),
        rigid("Hair", hair.hair(), locks, HEAD),
        eye("LeftEye", LEFT),
        eye("RightEye", RIGHT),
    ]
    head = glb.node("Head", HEAD - NECK, children=features)
    neck = glb.node("Neck", NECK - BUST, children=[head, rigid("Throat", body.neck(), skin, NECK)])
    return glb.finish(glb.node("Bust", children=[neck, rigid("Jumper", body.jumper(), matte, BUST)]))


if __name__ == "__main__":
    MODEL.write_bytes(sculpt())
