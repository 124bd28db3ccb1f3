"""From a voice to a mouth, or to a whole performance."""

from __future__ import annotations

import json
import os
import threading
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._audio import Pcm, bytes_of, decoded, interleaved, is_file_content
from ._diagnostics import refusal
from ._score import Path, Score, score_from_core

Audio: TypeAlias = Path | Pcm
Shapes = Literal["rhubarb", "oculus"]

VISEMES: tuple[str, ...] = _core.VISEMES

_FRAME_MS = 10
_TIME, _VISEME, _SPEAKING, _LEVEL, _EMPHASIS, _WEIGHTS = range(6)  # The columns in which the core gives frames.


@dataclass(frozen=True)
class Cue:
    start_ms: float
    end_ms: float
    shape: str


class Mouth:
    """What lip sync found: a frame for each 10 ms. It goes on past the audio's end, until the mouth is at rest."""

    def __init__(self, rows: memoryview, duration_ms: float | None = None, file: Path | None = None) -> None:
        self._rows = np.frombuffer(rows, np.float64).reshape(-1, _WEIGHTS + len(VISEMES))
        self._file = file
        end_ms = float(self.times_ms[-1]) + _FRAME_MS if len(self) else 0
        self.duration_ms = end_ms if duration_ms is None else duration_ms

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def times_ms(self) -> NDArray[np.float64]:
        """Where each frame starts in the audio."""
        return self._rows[:, _TIME]

    @property
    def weights(self) -> NDArray[np.float64]:
        """A column for each of `VISEMES`. A row adds up to at most 1, and to 0 at rest."""
        return self._rows[:, _WEIGHTS:]

    @property
    def visemes(self) -> list[str]:
        """The one shape to show in each frame, for a mouth that cannot blend."""
        return [VISEMES[int(index)] for index in self._rows[:, _VISEME]]

    @property
    def speaking(self) -> NDArray[np.bool_]:
        return self._rows[:, _SPEAKING] > 0

    @property
    def level(self) -> NDArray[np.float64]:
        """Loudness: 1 at the voice's recent peak, and 0 from 30 dB below that."""
        return self._rows[:, _LEVEL]

    @property
    def emphasis(self) -> NDArray[np.float64]:
        """Up to 1 on one frame of each stressed syllable, and otherwise 0."""
        return self._rows[:, _EMPHASIS]

    def cues(self, shapes: Shapes = "rhubarb") -> list[Cue]:
        """Which drawing to show when: one of Rhubarb's nine letters, or one of `VISEMES`."""
        cues = json.loads(self._write(format="json", shapes=shapes))["mouthCues"]
        return [Cue(round(1000 * cue["start"]), round(1000 * cue["end"]), cue["value"]) for cue in cues]

    def save(self, path: Path, shapes: Shapes = "rhubarb") -> None:
        """Writes the cues as Rhubarb does, in the format of the extension: .tsv, .json, .xml or .dat."""
        self._write(output=os.fspath(path), shapes=shapes)

    def __repr__(self) -> str:
        return f"<troupe.Mouth of {len(self)} frames>"

    def _write(self, **options: object) -> bytes:
        return _core.write_cues(**options, **mouth_options(self), duration_ms=self.duration_ms, input=self._file)


class LiveLipSync:
    """Follows one voice as it arrives. How the audio is cut into pieces changes nothing."""

    def __init__(self, rate_hz: int, channels: int = 1) -> None:
        self._core = _core.LiveLipSync(rate_hz=rate_hz, channels=channels)
        self._channels = channels
        self._half_sample = b""
        self._has_begun = False
        self._turn = threading.Lock()

    @property
    def delay_ms(self) -> float:
        """A frame is ready once the audio is this far past it. Play the sound this much later to be in step."""
        return self._core.delay_ms()

    def push(self, audio: Pcm) -> Mouth:
        """Hears the next piece, and returns the frames that are now ready."""
        with self._turn:
            if (given := bytes_of(audio)) is not None:
                if not self._has_begun and is_file_content(given):
                    remedy = "push bare samples, or give the whole file to troupe.lipsync"
                    raise refusal("audio", "it begins with a file's header", remedy)
                self._has_begun = self._has_begun or bool(given)
                pcm = self._half_sample + given
                whole = len(pcm) - len(pcm) % 2
                audio, self._half_sample = pcm[:whole], pcm[whole:]
            return Mouth(self._core.listen(samples=interleaved(audio, self._channels)[0]))

    def end(self) -> Mouth:
        """Returns the frames that are still due. The next piece then begins a new stream, at time 0."""
        with self._turn:
            self._half_sample = b""
            self._has_begun = False
            return Mouth(self._core.listen())


def lipsync(
    audio: Audio,
    rate_hz: int | None = None,
    *,
    channels: int | None = None,
    text: Path | None = None,
    dictionary: Path | None = None,
    live: bool = False,
    loudness: bool = False,
) -> Mouth:
    """Finds the mouth for a file or its bytes, or for samples at `rate_hz`. `text` is the words, or their file."""
    file = _file_of(audio)
    voice = _voice(audio, rate_hz, channels, text, dictionary)
    rows, duration_ms = _core.lipsync(**voice, live=live, loudness=loudness)
    return Mouth(rows, duration_ms, None if file is None else os.path.abspath(file))


def perform(
    audio: Audio,
    rate_hz: int | None = None,
    *,
    character: Path = "head",
    mood: str | None = None,
    seed: int = 0,
    touch: bool = True,
    channels: int | None = None,
    text: Path | None = None,
    dictionary: Path | None = None,
    live: bool = False,
    loudness: bool = False,
) -> Score:
    """Makes a score of speech, gestures, glances and blinks. If the audio is a file, a track plays it."""
    voice = _voice(audio, rate_hz, channels, text, dictionary)
    made = _core.perform(**voice, character=character, mood=mood, seed=seed, touch=touch, live=live, loudness=loudness)
    return score_from_core(made, _file_of(audio))


def mouth_options(mouth: Mouth) -> dict[str, object]:
    if not isinstance(mouth, Mouth):
        raise TypeError(f"expected a Mouth, not {type(mouth).__name__}; troupe.lipsync makes one of audio")
    return {"mouth": mouth._rows.ravel()}


def _file_of(audio: Audio) -> Path | None:
    return audio if isinstance(audio, (str, os.PathLike)) else None


def _voice(
    audio: Audio, rate_hz: int | None, channels: int | None, text: Path | None, dictionary: Path | None
) -> dict[str, object]:
    words: dict[str, object] = {"text": None if text is None else os.fspath(text), "dictionary": dictionary}
    if isinstance(audio, (str, os.PathLike)):
        if rate_hz is not None or channels is not None:
            raise refusal("audio", "a file has its own rate and channels", "leave out `rate_hz` and `channels`")
        return {**words, "input": audio}
    if (content := bytes_of(audio)) is not None and is_file_content(content):
        audio, rate_hz, channels = decoded(content, rate_hz, channels)
    if rate_hz is None:
        raise refusal("audio", "samples need their rate", "give `rate_hz`, or the path of a file")
    samples, channels = interleaved(audio, channels)
    return {**words, "samples": samples, "rate_hz": rate_hz, "channels": channels}
