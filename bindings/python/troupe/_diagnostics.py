"""What the core has to say, as exceptions, warnings and log records."""

from __future__ import annotations

import difflib
import inspect
import logging
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Severity = Literal["note", "warning", "error"]

_SEVERITIES: tuple[Severity, ...] = ("note", "warning", "error")
_MOST_ERRORS_SHOWN = 10
_RENAMED_FLAGS = {
    "from": "from_ms",
    "on": "devices",
    "rate": "rate_hz",
    "to": "format",
    "trigger": "triggers",
    "until": "until_ms",
    "wait": "wait_ms",
}


@dataclass(frozen=True)
class Diagnostic:
    """Something about an input. All but the severity and the cause may be empty."""

    severity: Severity
    file: str
    place: str
    cause: str
    remedy: str

    def __str__(self) -> str:
        advice = "; ".join(filter(None, [self.cause, self.remedy]))
        return ": ".join(filter(None, [self.file, self.place, advice]))


class TroupeError(Exception):
    """An input was refused. `errors` has every reason, and the other attributes are those of the first."""

    __module__ = "troupe"

    def __init__(self, first: Diagnostic, *others: Diagnostic) -> None:
        super().__init__(first, *others)
        self.errors = (first, *others)
        self.file = first.file
        self.place = first.place
        self.cause = first.cause
        self.remedy = first.remedy

    def __str__(self) -> str:
        lines = [str(error) for error in self.errors[:_MOST_ERRORS_SHOWN]]
        unshown = len(self.errors) - len(lines)
        return "\n".join([*lines, f"and {unshown} more"] if unshown else lines)


class TroupeWarning(UserWarning):
    """Something was clamped, skipped or approximated."""

    __module__ = "troupe"

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


def refusal(place: str, cause: str, remedy: str = "") -> TroupeError:
    return TroupeError(Diagnostic("error", "", place, cause, remedy))


def column_of(channel: str, channels: Sequence[str]) -> int:
    """Raises a `KeyError` that says what might have been meant."""
    if channel in channels:
        return channels.index(channel)
    likely = difflib.get_close_matches(str(channel), channels, n=1, cutoff=0.75)
    remedy = f'did you mean "{likely[0]}"?' if likely else "`channels` lists them"
    raise KeyError(f'there is no channel "{channel}"; {remedy}')


def from_core(severity: int, file: str, place: str, cause: str, remedy: str) -> Diagnostic:
    return Diagnostic(_SEVERITIES[severity], file, place, _with_keywords(cause), _with_keywords(remedy))


def tell(diagnostics: Sequence[Diagnostic]) -> None:
    """Logs the notes, warns of the warnings and raises the errors."""
    for diagnostic in diagnostics:
        if diagnostic.severity == "note":
            logging.getLogger("troupe").info("%s", diagnostic)
        elif diagnostic.severity == "warning":
            warnings.warn(TroupeWarning(diagnostic), stacklevel=_level_of_caller())
    if errors := [each for each in diagnostics if each.severity == "error"]:
        raise TroupeError(*errors)


def _with_keywords(text: str) -> str:
    """Names keyword arguments in place of the command line's flags. Quotations and commands stay as they are."""

    def keyword(found: re.Match[str]) -> str:
        return f"`{_RENAMED_FLAGS.get(found[1], found[1])}`" if found[1] else found[0]

    return re.sub(r'"[^"]*"|`[^`]*`|(?<!\S)--([a-z]+)', keyword, text)


def _level_of_caller() -> int:
    """The `stacklevel` that blames the line which called into this package."""
    frame, level = inspect.currentframe(), 0
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    return level
