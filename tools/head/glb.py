"""Writes meshes and nodes as binary glTF, in metres."""

import json
import struct
from collections.abc import Mapping, Sequence

from .geometry import Mesh, Vec

Json = dict[str, object]

UNSIGNED_BYTE, UNSIGNED_SHORT, FLOAT = 5121, 5123, 5126
VERTICES, INDEXES = 34962, 34963

# A morph leaves out the steps that are too small to see.
LEAST_STEP_MM = 0.08
LEAST_TURN = 0.045


def _rounded(vector: Vec) -> list[float]:
    """Rounding hides the last digits, in which maths libraries differ."""
    return [round(value, 6) + 0.0 for value in (vector.x, vector.y, vector.z)]


def _floats(vectors: Sequence[Vec]) -> bytes:
    return b"".join(struct.pack("<3f", *_rounded(vector)) for vector in vectors)


def _bounds(vectors: Sequence[Vec]) -> Json:
    axes = list(zip(*(_rounded(vector) for vector in vectors)))
    return {"min": [min(axis) for axis in axes], "max": [max(axis) for axis in axes]}


class Glb:
    """Each method returns the index of what it adds."""

    def __init__(self) -> None:
        self._buffer = bytearray()
        self._lists: dict[str, list[Json]] = {}

    def _append(self, kind: str, item: Json) -> int:
        self._lists.setdefault(kind, []).append(item)
        return len(self._lists[kind]) - 1

    def _view(self, data: bytes, **members: object) -> int:
        view: Json = {"buffer": 0, "byteOffset": len(self._buffer), "byteLength": len(data), **members}
        self._buffer += data + bytes(-len(data) % 4)
        return self._append("bufferViews", view)

    def _accessor(self, kind: str, component: int, count: int, **members: object) -> int:
        return self._append("accessors", {"type": kind, "componentType": component, "count": count, **members})

    def _dense(self, vectors: Sequence[Vec], **members: object) -> int:
        view = self._view(_floats(vectors), target=VERTICES)
        return self._accessor("VEC3", FLOAT, len(vectors), bufferView=view, **members)

    def _sparse(self, steps: Sequence[Vec], least: float, bounded: bool) -> int:
        kept = {i: step for i, step in enumerate(steps) if step.length() >= least}
        members = _bounds([kept.get(i, Vec()) for i in range(len(steps))]) if bounded else {}
        if kept:
            indexes = self._view(struct.pack(f"<{len(kept)}H", *kept))
            members["sparse"] = {
                "count": len(kept),
                "indices": {"bufferView": indexes, "componentType": UNSIGNED_SHORT},
                "values": {"bufferView": self._view(_floats(list(kept.values())))},
            }
        return self._accessor("VEC3", FLOAT, len(steps), **members)

    def material(self, name: str, roughness: float, glow: Vec = Vec()) -> int:
        finish = {"metallicFactor": 0, "roughnessFactor": roughness}
        material: Json = {"name": name, "pbrMetallicRoughness": finish, "emissiveFactor": _rounded(glow)}
        return self._append("materials", material)

    def unlit_material(self, name: str) -> int:
        return self._append("materials", {"name": name, "extensions": {"KHR_materials_unlit": {}}})

    def joints(self, of_each_point: Sequence[int]) -> Json:
        """The attributes that tie each point to one joint."""

        def first_of_four(values: Sequence[int], **members: object) -> int:
            view = self._view(bytes(byte for value in values for byte in (value, 0, 0, 0)), target=VERTICES)
            return self._accessor("VEC4", UNSIGNED_BYTE, len(values), bufferView=view, **members)

        weights = first_of_four([255] * len(of_each_point), normalized=True)
        return {"JOINTS_0": first_of_four(of_each_point), "WEIGHTS_0": weights}

    def skin(self, joints: Mapping[int, Vec]) -> int:
        """From each joint's node to where it rests, unturned."""
        turn = (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0)
        data = b"".join(struct.pack("<16f", *turn, *_rounded(place * -0.001), 1) for place in joints.values())
        matrices = self._accessor("MAT4", FLOAT, len(joints), bufferView=self._view(data))
        return self._append("skins", {"joints": list(joints), "inverseBindMatrices": matrices})

    def primitive(self, mesh: Mesh, material: int, origin: Vec, is_lit: bool = True, **attributes: object) -> Json:
        points = [(point - origin) * 0.001 for point in mesh.points]
        levels = (min(255, round(255 * level)) for tint in mesh.colours for level in (tint.x, tint.y, tint.z, 1))
        colours = self._view(bytes(levels), target=VERTICES)
        corners = [corner for triangle in mesh.triangles for corner in triangle]
        indexes = self._view(struct.pack(f"<{len(corners)}H", *corners), target=INDEXES)
        own: Json = {"POSITION": self._dense(points, **_bounds(points))}
        if is_lit:
            own["NORMAL"] = self._dense(mesh.normals())
        own["COLOR_0"] = self._accessor("VEC4", UNSIGNED_BYTE, len(points), bufferView=colours, normalized=True)
        return {
            "attributes": own | attributes,
            "indices": self._accessor("SCALAR", UNSIGNED_SHORT, len(corners), bufferView=indexes),
            "material": material,
        }

    def mesh(self, name: str, primitives: Sequence[Json]) -> int:
        return self._append("meshes", {"name": name, "primitives": primitives})

    def morphing_mesh(self, name: str, primitive: Json, morphs: Mapping[str, tuple[Mesh, Mesh]]) -> int:
        """Each morph is the step between two meshes. Those that move nothing are left out."""
        targets = {}
        for morph, (start, end) in morphs.items():
            steps = [(b - a) * 0.001 for a, b in zip(start.points, end.points)]
            if any(step.length() >= LEAST_STEP_MM * 0.001 for step in steps):
                turns = [b - a for a, b in zip(start.normals(), end.normals())]
                targets[morph] = {
                    "POSITION": self._sparse(steps, LEAST_STEP_MM * 0.001, bounded=True),
                    "NORMAL": self._sparse(turns, LEAST_TURN, bounded=False),
                }
        primitives = [primitive | {"targets": list(targets.values())}]
        extras = {"targetNames": list(targets)}
        return self._append("meshes", {"name": name, "primitives": primitives, "extras": extras})

    def node(self, name: str, offset: Vec = Vec(), **members: object) -> int:
        return self._append("nodes", {"name": name, "translation": _rounded(offset * 0.001), **members})

    def finish(self, root: int, script: str = "make_head.py", **members: object) -> bytes:
        document = {
            "asset": {"version": "2.0", "generator": f"Troupe's tools/{script}"},
            "scene": 0,
            "scenes": [{"nodes": [root]}],
            **self._lists,
            **members,
            "buffers": [{"byteLength": len(self._buffer)}],
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self._buffer), b"BIN") + self._buffer
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
