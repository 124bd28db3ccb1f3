"""One performance of a clip: as numbers, pictures and sound, or on devices."""

from __future__ import annotations

import operator
import os
import tempfile
import wave
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._devices import Playback
from ._diagnostics import column_of
from ._events import Event, events_in
from ._score import Path, Source, source_options

View = Literal["stage", "face", "body"]


@dataclass(frozen=True, eq=False)
class Samples:
    """`values` has a row for each of `times_ms`, and a column for each of `channels`."""

    channels: tuple[str, ...]
    times_ms: NDArray[np.float64]
    values: NDArray[np.float32]
    events: list[Event]

    def __getitem__(self, channel: str) -> NDArray[np.float32]:
        return self.values[:, column_of(channel, self.channels)]

    def __contains__(self, channel: object) -> bool:
        return channel in self.channels


@dataclass(frozen=True, eq=False)
class Signal:
    """`samples` has a column for each speaker or actuator, and a full scale of 1."""

    samples: NDArray[np.float32]
    rate_hz: int


@dataclass(frozen=True)
class Take:
    """What to play, and how. Each method reads `source` afresh, and performs it the same way."""

    source: Source
    clip: str | None = None
    _: KW_ONLY
    triggers: Sequence[str] = ()
    character: Path | None = None
    body: Path | None = None
    still: bool = False
    seed: int = 0
    profile: Literal["full", "firmware"] | None = None
    from_ms: float = 0
    until_ms: float | None = None
    loops: int = 1
    speed: float = 1
    wait_ms: float | None = None
    gain: float = 1
    assets: Path | None = None

    def sample(self, rate_hz: float | None = None) -> Samples:
        """Every channel at every frame, and the events. By default, frames are 33 ms apart."""
        channels, times, values, events = _core.sample(**self._options(), rate_hz=rate_hz)
        times_ms = np.frombuffer(times, np.float64)
        table = np.frombuffer(values, np.float32).reshape(len(times_ms), len(channels))
        return Samples(tuple(channels), times_ms, table, events_in(events))

    def render(
        self,
        output: Path,
        format: str | None = None,
        *,
        view: View | None = None,
        size: tuple[int, int] | None = None,
        rate_hz: float | None = None,
        noise: bool = True,
    ) -> None:
        """Writes a GIF, an MP4, a WAV, or PNG frames with names like "dir/%04d.png"."""
        framing = _framing(view, size, rate_hz, noise)
        _core.render(**self._options(), **framing, output=os.fspath(output), format=format)

    def pictures(
        self,
        *,
        view: View | None = None,
        size: tuple[int, int] | None = None,
        rate_hz: float | None = None,
        noise: bool = True,
    ) -> NDArray[np.uint8]:
        """Every frame in RGBA, with the shape (frames, height, width, 4). `size` is (width, height)."""
        pixels, width, height = _core.paint(**self._options(), **_framing(view, size, rate_hz, noise))
        return np.frombuffer(pixels, np.uint8).reshape(-1, height, width, 4)

    def sound(self) -> Signal:
        """Its media and sounds, mixed to stereo."""
        return self._signal(signal="sound")

    def touch(self, device: Path | None = None, *, felt: bool = False, sample_rate_hz: int | None = None) -> Signal:
        """What drives each actuator of `device`, such as "lra", or with `felt`, what a hand would feel."""
        return self._signal(signal="felt" if felt else "drive", device=device, sample_rate_hz=sample_rate_hz)

    def play(self, *devices: str) -> None:
        """Plays it to its end on devices such as "vector", "speaker" or "gamepad@40". Ctrl-C stops them."""
        with self.start(*devices) as playback:
            playback.wait()

    def start(self, *devices: str) -> Playback:
        """As `play`, in the background. It returns once the devices are open."""
        return Playback({**self._options(), "devices": devices})

    def _options(self) -> dict[str, object]:
        return {**vars(self), **source_options(self.source)}

    def _signal(self, **options: object) -> Signal:
        with tempfile.TemporaryDirectory() as folder:
            path = os.path.join(folder, "signal.wav")
            _core.render(**self._options(), **options, output=path)
            with wave.open(path) as file:
                pcm = np.frombuffer(file.readframes(file.getnframes()), np.int16).reshape(-1, file.getnchannels())
                return Signal(np.divide(pcm, 32768, dtype=np.float32), file.getframerate())


def _framing(view: View | None, size: tuple[int, int] | None, rate_hz: float | None, noise: bool) -> dict[str, object]:
    width, height = (None, None) if size is None else map(operator.index, size)
    return {"view": view, "width": width, "height": height, "rate_hz": rate_hz, "no_noise": not noise}
