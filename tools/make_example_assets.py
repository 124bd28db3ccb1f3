#!/usr/bin/env python3
"""Draws examples/sprites/ and synthesises examples/sounds/. Every run writes the same pictures and samples."""

import math
import struct
import wave
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
RATE_HZ = 11025
SCREEN = (184, 96)

# Whether a point, in pixels from the picture's centre with y up, is inked.
Shape = Callable[[float, float], bool]


class Note(NamedTuple):
    """A glide between two MIDI pitches."""

    start_ms: int
    duration_ms: int
    first_pitch: float
    last_pitch: float
    warble_semitones: float = 0


def melody(step_ms: int, pitches: Sequence[int | None]) -> list[Note]:
    return [Note(i * step_ms, step_ms, pitch, pitch) for i, pitch in enumerate(pitches) if pitch is not None]


SOUNDS = {
    "hello": [Note(0, 110, 76, 81), Note(130, 260, 84, 88, 0.3)],
    "oh": [Note(0, 130, 72, 88)],
    "hmm": [Note(0, 120, 67, 65), Note(130, 170, 66, 75)],
    "giggle": [Note(i * 85, 70, pitch, pitch + 3) for i, pitch in enumerate([86, 84, 85, 81])],
    "ah": [Note(0, 240, 69, 77, 0.2)],
    "choo": [Note(0, 260, 91, 55, 2)],
    "sigh": [Note(0, 520, 76, 62, 0.25)],
    "brr": [Note(0, 450, 64, 59, 2.5)],
    "tune": melody(200, [72, None, 76, 79, 81, 79, 76, None, 74, None, 77, 81, 83, 79, 81, 83, 84]),
}


def note_samples(note: Note) -> Iterator[float]:
    count = note.duration_ms * RATE_HZ // 1000
    phase = 0.0
    for i in range(count):
        progress = i / count
        pitch = note.first_pitch + (note.last_pitch - note.first_pitch) * progress
        pitch += note.warble_semitones * math.sin(math.tau * 24 * i / RATE_HZ)
        phase += math.tau * 440 * 2 ** ((pitch - 69) / 12) / RATE_HZ
        # Both ends are silent, so that a note never clicks.
        envelope = min(1.0, progress * 12) * (1 - progress**2)
        yield envelope * (0.35 * math.sin(phase) + 0.1 * math.sin(2 * phase))


def write_sound(name: str, notes: Sequence[Note]) -> None:
    """The notes must be in order, and not overlap."""
    samples: list[int] = []
    for note in notes:
        samples += [0] * (note.start_ms * RATE_HZ // 1000 - len(samples))
        samples += [round(32767 * sample) for sample in note_samples(note)]
    path = EXAMPLES / "sounds" / f"{name}.wav"
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE_HZ, len(samples), "NONE", ""))
        file.writeframes(struct.pack(f"={len(samples)}h", *samples))


def heart(radius: float) -> Shape:
    def inked(x: float, y: float) -> bool:
        across, up = abs(x) / radius, y / radius
        in_lobe = math.hypot(across - 0.46, up - 0.36) < 0.54
        in_point = up < 0.3 and across < 0.85 and up > across * 1.06 - 0.92
        return in_lobe or in_point

    return inked


def letter_z(x: float, y: float) -> bool:
    return max(abs(x), abs(y)) < 14 and (abs(y) > 8 or abs(x - y) < 5)


def spiral_eyes(turns: float) -> Shape:
    def inked(x: float, y: float) -> bool:
        across = abs(x) - 40
        distance = math.hypot(across, y)
        return distance < 35 and (distance / 16 + math.atan2(y, across) / math.tau + turns) % 1 < 0.55

    return inked


def coverage(shape: Shape, x: float, y: float) -> int:
    """From 0 to 255, for the pixel whose top left corner is given."""
    offsets = (1 / 6, 3 / 6, 5 / 6)
    return 255 * sum(shape(x + dx, y - dy) for dx in offsets for dy in offsets) // len(offsets) ** 2


def png_chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def write_sprite(name: str, size: tuple[int, int], shape: Shape, colour: tuple[int, int, int] | None = None) -> None:
    """In `colour` on a clear ground, or else in grey on black."""
    width, height = size
    rows = bytearray()
    for row in range(height):
        rows.append(0)  # No filter.
        for column in range(width):
            rows.extend([*(colour or ()), coverage(shape, column - width / 2, height / 2 - row)])
    grey, rgba = 0, 6
    header = struct.pack(">IIBBBBB", width, height, 8, rgba if colour else grey, 0, 0, 0)
    chunks = [png_chunk(b"IHDR", header), png_chunk(b"IDAT", zlib.compress(rows, 9)), png_chunk(b"IEND", b"")]
    path = EXAMPLES / "sprites" / f"{name}.png"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(chunks))


def main() -> None:
    for name, notes in SOUNDS.items():
        write_sound(name, notes)
    write_sprite("snore", (32, 32), letter_z)
    for frame, radius in enumerate([30, 36, 39, 36, 33, 35, 37, 35, 33, 32, 31, 30, 30, 29, 29]):
        write_sprite(f"heartbeat/{frame:02}", (80, 80), heart(radius), (255, 70, 125))
    frames_per_turn = 12
    for frame in range(frames_per_turn):
        write_sprite(f"dizzy/{frame:02}", SCREEN, spiral_eyes(frame / frames_per_turn))


if __name__ == "__main__":
    main()
