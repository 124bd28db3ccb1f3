"""Audio as people hold it, turned into the interleaved floats that the core takes."""

from __future__ import annotations

import re
import tempfile
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._diagnostics import Diagnostic, refusal, tell

Pcm: TypeAlias = ArrayLike | bytes | bytearray | memoryview

_LOUDEST_LIKELY = 16  # A float may overshoot the full scale of 1, but one past this was never scaled.
_FILE_HEADER = re.compile(rb"(RIF[FX]|RF64)....WAVE|FORM....AIF[FC]|fLaC|OggS\0|ID3[\2-\4]\0|....ftyp", re.DOTALL)


def bytes_of(audio: Pcm) -> bytes | None:
    """None for an array, or for a view of anything but bytes."""
    if isinstance(audio, memoryview):
        return audio.tobytes() if audio.format == "B" else None
    return bytes(audio) if isinstance(audio, (bytes, bytearray)) else None


def is_file_content(content: bytes) -> bool:
    return _FILE_HEADER.match(content) is not None


def decoded(content: bytes, rate_hz: int | None, channels: int | None) -> tuple[NDArray[np.float32], int, int]:
    """The interleaved samples in an audio file's bytes, their rate and their channels."""
    with tempfile.NamedTemporaryFile() as file:
        file.write(content)
        file.flush()
        samples, own_rate_hz, own_channels = _core.decode(input=file.name)
    for name, given, own in (("rate_hz", rate_hz, own_rate_hz), ("channels", channels, own_channels)):
        if given not in (None, own):
            raise refusal(name, f"the audio's header says {own}, not {given!r}", f"leave out `{name}`")
    return np.frombuffer(samples, np.float32), own_rate_hz, own_channels


def interleaved(audio: Pcm, channels: int | None) -> tuple[NDArray[np.float32], int]:
    """The samples, and the number of channels. Bytes are 16-bit little-endian."""
    pcm = bytes_of(audio)
    array: NDArray[Any] = np.asarray(audio) if pcm is None else _pcm16(pcm)
    if array.ndim == 2:
        is_planar = 0 < array.shape[0] < array.shape[1] if channels is None else array.shape[1] != channels
        array = array.T if is_planar and array.size else array
        if channels is None:
            channels = min(array.shape) if array.size else 1
        if array.size and array.shape[1] != channels:
            raise refusal("audio", f"neither side of the shape {np.shape(audio)} is its {channels} channels")
    elif array.ndim != 1:
        raise refusal("audio", f"it has {array.ndim} dimensions", "give one for time, and at most one for channels")
    return _as_floats(array).ravel(), 1 if channels is None else channels


def _pcm16(audio: bytes) -> NDArray[np.int16]:
    if len(audio) % 2:
        raise refusal("audio", f"its {len(audio)} bytes are not a whole number of 16-bit samples")
    return np.frombuffer(audio, "<i2")


def _as_floats(array: NDArray[Any]) -> NDArray[np.float32]:
    kind, width = array.dtype.kind, array.dtype.itemsize
    if kind == "f":
        return _in_range(array)
    if kind not in "iu" or width > 4:
        raise refusal("audio", f"{array.dtype} is no type of sample", "use int16, or floats from -1 to 1")
    full_scale = 2 ** (8 * width - 1)
    silence = full_scale if kind == "u" else 0
    return (array.astype(np.float32) - np.float32(silence)) / np.float32(full_scale)


def _in_range(array: NDArray[Any]) -> NDArray[np.float32]:
    if not np.isfinite(array).all():
        tell([Diagnostic("warning", "", "audio", "some samples are not finite, so they are taken as silence", "")])
        array = np.nan_to_num(array, nan=0, posinf=0, neginf=0)
    if np.abs(array).max(initial=0) > _LOUDEST_LIKELY:
        remedy = "give int16 as it is, or divide it by 32768"
        tell([Diagnostic("warning", "", "audio", "its floats go far past the full scale of 1, so they clip", remedy)])
        array = array.clip(-1, 1)
    return array.astype(np.float32, copy=False)
