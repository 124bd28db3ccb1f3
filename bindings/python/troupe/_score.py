"""The editable document. It is held as its own JSON, so every member of the format is within reach."""

from __future__ import annotations

import copy
import json
import os
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from . import _core
from ._diagnostics import refusal

Members: TypeAlias = dict[str, Any]
Path: TypeAlias = str | os.PathLike[str]

_VERSION = 1
_UNSAVED = "<score>"  # In the working directory, where its media's paths therefore start.


class Score:
    """Named timelines, and the effects that they launch. `data` is what its `.troupe` file would hold.

    Each `add_` method checks what it adds. `data` may also be changed freely: the whole is checked at each use.
    """

    def __init__(self, data: Mapping[str, Any] | None = None) -> None:
        given = _encode({"troupe": _VERSION, **({} if data is None else data)})
        self.data: Members = json.loads(_core.validate(input=_UNSAVED, score=given))
        self._path = _UNSAVED
        self._format = "troupe"

    @property
    def timelines(self) -> list[Timeline]:
        return [Timeline(each) for each in self.data.get("timelines", [])]

    def timeline(self, name: str) -> Timeline:
        return Timeline(_named(self.data.get("timelines", []), "timeline", name))

    def add_timeline(self, name: str, **members: Any) -> Timeline:
        return Timeline(self._add("timelines", {"name": name, **members}))

    def add_effect(self, name: str, type: str, **members: Any) -> Members:
        return self._add("effects", {"name": name, "type": type, **members})

    def remove(self, name: str) -> None:
        """Removes a timeline or an effect. Its launches are left for you to remove."""
        gone = _named(self._library(), "timeline or effect", name)
        for kind in ("timelines", "effects"):
            _discard(self.data.get(kind, []), gone)

    def copy(self) -> Score:
        return copy.deepcopy(self)

    def save(self, path: Path, format: str | None = None) -> None:
        """Writes it in the format that is named, or else in that of the extension. `convert` has more options."""
        _core.convert(**source_options(self), output=os.fspath(path), format=format)

    def to_bytes(self, format: str = "troupe") -> bytes:
        return _core.convert(**source_options(self), format=format)[1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Score) and self.data == other.data

    def __repr__(self) -> str:
        return f"<troupe.Score of {[each.name for each in self.timelines]}>"

    def _library(self) -> list[Members]:
        return [*self.data.get("timelines", []), *self.data.get("effects", [])]

    def _add(self, kind: str, given: Members) -> Members:
        members = _plain(given)
        if any(each.get("name") == members["name"] for each in self._library()):
            raise refusal("", f'the name "{members["name"]}" is taken', "effects and timelines share their names")
        if kind == "timelines":
            _validate_timeline(members)
        else:
            _core.validate(input=self._path, score=_encode({"troupe": _VERSION, kind: [members]}))
        self.data.setdefault(kind, []).append(members)
        return members


class Timeline:
    """A view of one of a score's timelines."""

    def __init__(self, data: Members) -> None:
        self.data = data

    @property
    def name(self) -> str:
        return str(self.data["name"])

    @property
    def tracks(self) -> list[Track]:
        return [Track(each, self) for each in self.data.get("tracks", [])]

    def track(self, name: str) -> Track:
        """The first of this name."""
        return Track(_named(self.data.get("tracks", []), "track", name), self)

    def add_track(self, name: str, type: str, **members: Any) -> Track:
        return Track(self._add("tracks", {"name": name, "type": type, **members}), self)

    def add_marker(self, time_ms: float, name: str) -> Members:
        return self._add("markers", {"time_ms": time_ms, "name": name})

    def add_repeat(self, start_ms: float, end_ms: float, count: int = 1) -> Members:
        """That part plays `count` more times."""
        repeat = {"start_ms": start_ms, "end_ms": end_ms, "count": count}
        return self._add("repeats", repeat, *self.data.get("repeats", []))

    def remove(self, name: str) -> None:
        """Removes the first track of this name."""
        gone = self.track(name).data
        _discard(self.data["tracks"], gone)

    def __repr__(self) -> str:
        return f"<troupe.Timeline {self.name!r} of {[each.name for each in self.tracks]}>"

    def _add(self, kind: str, given: Members, *neighbours: Members) -> Members:
        members = _plain(given)
        _validate_timeline({"name": self.name, kind: [*neighbours, members]})
        self.data.setdefault(kind, []).append(members)
        return members


class Track:
    """A view of one of a timeline's tracks."""

    def __init__(self, data: Members, timeline: Timeline) -> None:
        self.data = data
        self._timeline = timeline

    @property
    def name(self) -> str:
        return str(self.data["name"])

    @property
    def type(self) -> str:
        return str(self.data["type"])

    @property
    def items(self) -> list[Members]:
        """The track's own list, to read or to change."""
        items: list[Members] = self.data.setdefault("items", [])
        return items

    def add(self, time_ms: float, **members: Any) -> Members:
        """Adds a key, a launch, a move or whatever else the track's type holds."""
        if self.type.lower() == "media":
            raise refusal(f'track "{self.name}"', "a media track has no items", "add a track for each file")
        item = _plain({"time_ms": time_ms, **members})
        _validate_timeline({"name": self._timeline.name, "tracks": [{**self.data, "items": [item]}]})
        self.items.append(item)
        return item

    def __repr__(self) -> str:
        return f"<troupe.Track {self.name!r}, {self.type}>"


Source: TypeAlias = Score | Path


def source_options(source: Source) -> dict[str, object]:
    """How the core is given a score, a file or a folder."""
    if isinstance(source, Score):
        return {"input": source._path, "score": _encode(source.data), "score_format": source._format}
    if not isinstance(source, (str, os.PathLike)):
        raise TypeError(f"expected a Score or a path, not {type(source).__name__}; troupe.load reads bytes")
    return {"input": source}


def score_from_core(text: bytes, file: Path | None, format: str = "troupe") -> Score:
    score = Score()
    score.data = json.loads(text)
    if file is not None:
        score._path, score._format = os.path.join(os.getcwd(), file), format
    return score


def _named(candidates: list[Members], kind: str, name: str) -> Members:
    for each in candidates:
        if each.get("name") == name:
            return each
    names = ", ".join(f'"{each.get("name")}"' for each in candidates)
    raise refusal("", f'there is no {kind} named "{name}"', names and f"choose from {names}")


def _discard(members: list[Members], gone: Members) -> None:
    members[:] = [each for each in members if each is not gone]


def _validate_timeline(timeline: Members) -> None:
    """Judges it alone. What it launches need not exist yet, so a wave, which takes every override, stands in."""
    stand_ins = [{"name": name, "type": "wave", "channel": "any"} for name in _launched_by(timeline)]
    _core.validate(score=_encode({"troupe": _VERSION, "effects": stand_ins, "timelines": [timeline]}))


def _launched_by(timeline: Members) -> set[str]:
    def objects_in(members: Members, name: str) -> list[Members]:
        listed = members.get(name)
        return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []

    names = [item.get("effect") for track in objects_in(timeline, "tracks") for item in objects_in(track, "items")]
    return {name for name in names if isinstance(name, str) and name not in ("", timeline["name"])}


def _plain(members: Members) -> Members:
    """A copy, with lists, numbers and text in place of tuples, arrays and paths."""
    plain: Members = json.loads(_encode(members))
    return plain


def _encode(members: Members) -> bytes:
    try:
        return json.dumps(members, default=_as_json, allow_nan=False, separators=(",", ":")).encode()
    except (ValueError, RecursionError) as error:
        raise refusal("", f"a score cannot hold this ({error})", "use finite numbers, text, lists and dicts") from None


def _as_json(value: object) -> object:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"a score cannot hold {type(value).__name__}")
