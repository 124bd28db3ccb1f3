"""Troupe makes characters perform. Times are in milliseconds, as in a score's file."""

from ._core import VERSION as _VERSION
from ._devices import Device, Playback, devices
from ._diagnostics import Diagnostic, TroupeError, TroupeWarning
from ._events import Event
from ._files import check, convert, load
from ._performer import Frame, Performer
from ._score import Score, Timeline, Track
from ._speech import VISEMES, Cue, LiveLipSync, Mouth, lipsync, perform
from ._take import Samples, Signal, Take

__version__ = _VERSION

__all__ = [
    "VISEMES",
    "Cue",
    "Device",
    "Diagnostic",
    "Event",
    "Frame",
    "LiveLipSync",
    "Mouth",
    "Performer",
    "Playback",
    "Samples",
    "Score",
    "Signal",
    "Take",
    "Timeline",
    "Track",
    "TroupeError",
    "TroupeWarning",
    "check",
    "convert",
    "devices",
    "lipsync",
    "load",
    "perform",
]
