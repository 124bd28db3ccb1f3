"""What happens at one instant of a performance."""

from __future__ import annotations

import json
from dataclasses import dataclass


@dataclass(frozen=True)
class Event:
    """Its time is exact, whatever the frame rate. `details` has what its kind adds, such as a sound's volume."""

    time_ms: float
    kind: str
    name: str
    details: dict[str, float | str | None]


def events_in(described: bytes) -> list[Event]:
    return [Event(each.pop("time_ms"), each.pop("kind"), each.pop("name"), each) for each in json.loads(described)]
