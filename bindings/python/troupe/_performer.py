"""A character that answers live input, on a clock that its host moves."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._diagnostics import column_of
from ._events import Event, events_in
from ._score import Path, Source, source_options
from ._speech import Mouth, mouth_options


@dataclass(frozen=True, eq=False)
class Frame:
    """A value for each of `channels` at one time, and the events since the frame before."""

    time_ms: float
    channels: tuple[str, ...]
    values: NDArray[np.float32]
    events: list[Event]

    def __getitem__(self, channel: str) -> float:
        return float(self.values[column_of(channel, self.channels)])

    def __contains__(self, channel: object) -> bool:
        return channel in self.channels


class Performer:
    """Its clock starts at 0 and moves only in `advance`. Every command takes effect at that clock's present time.

    `character` is "vector", "head", "puppet", an avatar, a .character or a puppet's folder. Unless it is `still`, it
    blinks, glances and emotes by itself.
    """

    def __init__(self, character: Path = "head", *, body: Path | None = None, still: bool = False, seed: int = 0):
        self._core = _core.Performer(character=os.fspath(character), body=body, still=still, seed=seed)
        self._channels = tuple(self._core.channels())

    @property
    def channels(self) -> tuple[str, ...]:
        """A clip may add to their end."""
        return self._channels

    @property
    def emotes(self) -> tuple[str, ...]:
        return tuple(self._core.emotes())

    def advance(self, time_ms: float) -> Frame:
        """Moves the clock on to `time_ms`, by an hour at most. An earlier or a later time raises `TroupeError`."""
        buffer, events = self._core.advance(time_ms=time_ms)
        values = np.frombuffer(buffer, np.float32)
        if len(values) != len(self._channels):
            self._channels = tuple(self._core.channels())
        return Frame(time_ms, self._channels, values, events_in(events))

    def play(
        self,
        source: Source,
        clip: str | None = None,
        *,
        layer: int = 0,
        weight: float = 1,
        loops: int = 1,
        speed: float = 1,
        fade_ms: float = 0,
    ) -> None:
        """Replaces the clip of one of 8 layers, which are mixed upwards from 0."""
        options = source_options(source)
        self._core.play(**options, clip=clip, layer=layer, weight=weight, loops=loops, speed=speed, fade_ms=fade_ms)
        self._channels = tuple(self._core.channels())

    def stop(self, layer: int = 0, *, fade_ms: float = 0) -> None:
        self._core.stop(layer=layer, fade_ms=fade_ms)

    def release(self, event: str) -> bool:
        """Resumes each clip that waits at this event. Returns whether any did."""
        return self._core.release(event=event)

    def emote(
        self,
        name: str,
        strength: float = 1,
        *,
        mode: Literal["round_trip", "on", "off", "toggle"] = "round_trip",
        hold_ms: float | None = None,
    ) -> None:
        """On a round trip it comes, stays for `hold_ms` or its own time, and goes."""
        self._core.emote(name=name, strength=strength, mode=mode, hold_ms=hold_ms)

    def look(self, yaw_deg: float | None = None, pitch_deg: float | None = None) -> None:
        """To its own left, and up. With neither, it attends to what is straight ahead."""
        self._core.look(yaw_deg=yaw_deg, pitch_deg=pitch_deg)

    def blink(self) -> None:
        self._core.blink()

    def speak(self, mouth: Mouth, start_ms: float | None = None) -> None:
        """Speaks these frames from now, or after those that it still has to speak.

        With `start_ms`, their own times count from then instead, and they replace what was to be spoken at those times.
        """
        self._core.speak(**mouth_options(mouth), start_ms=start_ms)

    def hush(self) -> None:
        """Breaks off its speech, and keeps its emotes and its gaze."""
        self._core.hush()

    def relax(self) -> None:
        """Breaks off its speech, turns off its emotes and stops looking."""
        self._core.relax()
