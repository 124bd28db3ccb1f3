"""Real things that play a take."""

from __future__ import annotations

import atexit
import threading
import warnings
from dataclasses import dataclass

from . import _core
from ._diagnostics import TroupeError, TroupeWarning


@dataclass(frozen=True)
class Device:
    name: str  # As `Take.play` takes it.
    description: str


def devices() -> list[Device]:
    """Those that are there, or are set up to be. Nothing moves."""
    return [Device(*listing) for listing in _core.devices()]


class Playback:
    """A take that is playing, from `Take.start`. Leaving a `with` block stops it, as does Python's exit."""

    def __init__(self, options: dict[str, object]) -> None:
        self._core = _core.Playback(**options)
        self._over = threading.Event()
        self._failure: BaseException | None = None
        atexit.register(self._abandon)
        try:
            threading.Thread(target=self._run, name="troupe playback", daemon=True).start()
        except BaseException:  # The thread may or may not be running, and nobody else could stop it.
            self._core.stop()
            atexit.unregister(self._abandon)
            raise

    @property
    def is_playing(self) -> bool:
        return not self._over.is_set()

    def wait(self, timeout_ms: float | None = None) -> bool:
        """Returns whether it is over, and raises whatever broke it off. Ctrl-C stops the devices first."""
        try:
            is_over = self._over.wait(None if timeout_ms is None else timeout_ms / 1000)
        except KeyboardInterrupt:
            self._abandon()
            raise
        if is_over and self._failure is not None:
            failure, self._failure = self._failure, None
            raise failure
        return is_over

    def stop(self) -> None:
        """Returns when the devices are still and free. It raises as `wait` does."""
        self._halt()
        self.wait()

    def __enter__(self) -> Playback:
        return self

    def __exit__(self, raised: type[BaseException] | None, *_: object) -> None:
        if raised is None:
            self.stop()
        else:
            self._abandon()

    def _run(self) -> None:
        try:
            self._core.run()
        except BaseException as failure:
            self._failure = failure
        finally:
            self._over.set()
            atexit.unregister(self._abandon)

    def _halt(self) -> None:
        self._core.stop()
        self._over.wait()

    def _abandon(self) -> None:
        """Stops it where nothing can be raised. A robot that did not stop is still worth a warning."""
        self._halt()
        failure, self._failure = self._failure, None
        if isinstance(failure, TroupeError):
            for diagnostic in failure.errors:
                warnings.warn(TroupeWarning(diagnostic))
        else:
            self._failure = failure
