"""What the tests of the installed wheel share."""

import contextlib
import os
import subprocess
import sys
import tempfile
import unittest
import warnings
import wave
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import troupe

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"


class Case(unittest.TestCase):
    """Each test runs in an empty folder, and fails on a warning that it does not expect."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(contextlib.chdir(self.folder))
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("error")

    @contextlib.contextmanager
    def refused(self, pattern: str) -> Iterator[None]:
        with self.assertRaisesRegex(troupe.TroupeError, pattern):
            yield


def command(*words: str | Path) -> bytes:
    """What the `troupe` program prints."""
    return subprocess.run([os.environ["TROUPE_PROGRAM"], *words], check=True, capture_output=True).stdout


def python(*words: str | Path) -> str:
    """What another interpreter prints."""
    done = subprocess.run([sys.executable, *words], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def record_voice(path: str = "voice.wav") -> tuple[NDArray[np.int16], int]:
    """Its samples and their rate."""
    subprocess.run(["flite", "-voice", "slt", "-t", "Papa made a map of the farm.", "-o", path], check=True)
    with wave.open(path) as file:
        return np.frombuffer(file.readframes(file.getnframes()), np.int16), file.getframerate()


def ramp() -> troupe.Score:
    """The channel "x" goes from 0 to 10 in a second, and passes the event "half"."""
    score = troupe.Score()
    timeline = score.add_timeline("ramp")
    curve = timeline.add_track("rise", "curve", channel="x")
    curve.add(0, value=0)
    curve.add(1000, value=10)
    timeline.add_track("signals", "event").add(505, name="half")
    return score
