"""Reading, checking and converting files of any format."""

from __future__ import annotations

import os

from . import _core
from ._diagnostics import Diagnostic
from ._score import Path, Score, Source, score_from_core, source_options


def load(source: Path | bytes | bytearray | memoryview, *, partial: bool = False) -> Score:
    """Reads a file, or a file's bytes, whose format is recognised by content.

    A clip that cannot be read is an error. With `partial` it is a warning, and the score lacks it.
    """
    if isinstance(source, (bytes, bytearray, memoryview)):
        return score_from_core(_core.load(data=bytes(source), partial=partial)[0], None)
    text, format = _core.load(input=os.fspath(source), partial=partial)
    return score_from_core(text, source, format)


def check(
    source: Source,
    target: str | None = None,
    *,
    character: Path | None = None,
    until_ms: float | None = None,
    assets: Path | None = None,
) -> list[Diagnostic]:
    """All that is wrong with it, and all that `target`, such as "vector", would reject, clamp or skip."""
    return _core.check(**source_options(source), target=target, character=character, until_ms=until_ms, assets=assets)


def convert(
    source: Source,
    output: Path,
    format: str | None = None,
    *,
    clip: str | None = None,
    character: Path | None = None,
    body: Path | None = None,
    still: bool = False,
    seed: int = 0,
    until_ms: float | None = None,
    assets: Path | None = None,
    partial: bool = False,
) -> list[Diagnostic]:
    """Writes it to a file, or a file each to a folder. Returns what was lost, which is also warned of."""
    return _core.convert(
        **source_options(source),
        output=os.fspath(output),
        format=format,
        clip=clip,
        character=character,
        body=body,
        still=still,
        seed=seed,
        until_ms=until_ms,
        assets=assets,
        partial=partial,
    )[0]
