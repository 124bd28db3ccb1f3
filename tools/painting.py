"""Outlines, and a square canvas to fill them on."""

import math
import struct
import zlib
from collections import defaultdict

from make_example_assets import png_chunk

SIDE = 840  # Pixels. An unusual size, since a folder with the same one may borrow the built-in puppet's pictures.
SUBROWS = 8

# A point is x + yj, in pixels right of the canvas's middle and down from its top.
Outline = list[complex]
Mask = dict[int, float]  # How much of each pixel is covered, by its index.


def path(text: str) -> Outline:
    """Points written as x,y: a start, then two handles and an end for each cubic curve."""
    points = [complex(*map(float, word.split(","))) for word in text.split()]
    return curves(*points)


def curves(*points: complex) -> Outline:
    outline = [points[0]]
    for i in range(0, len(points) - 1, 3):
        a, b, c, d = points[i : i + 4]
        for t in (step / 24 for step in range(1, 25)):
            outline.append(a * (1 - t) ** 3 + 3 * t * (1 - t) * (b * (1 - t) + c * t) + d * t**3)
    return outline


def spin(degrees: float) -> complex:
    return complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def oval(centre: complex, across: float, down: float) -> Outline:
    return [centre + complex(across * spin(a).real, down * spin(a).imag) for a in range(0, 360, 3)]


def moved(outline: Outline, step: complex, turn: complex = 1) -> Outline:
    return [point * turn + step for point in outline]


def flipped(outline: Outline) -> Outline:
    return [-point.conjugate() for point in reversed(outline)]


def pair(outline: Outline) -> tuple[Outline, Outline]:
    return outline, flipped(outline)


def whole(half: Outline) -> Outline:
    return half + flipped(half)


def stroke(line: Outline, *widths: float) -> Outline:
    """A brush line with round ends, whose width passes smoothly through `widths`."""
    left: Outline = []
    right: Outline = []
    for i, point in enumerate(line):
        blend, part = list(widths), i / (len(line) - 1)
        while len(blend) > 1:
            blend = [a + (b - a) * part for a, b in zip(blend, blend[1:])]
        ahead = line[min(i + 1, len(line) - 1)] - line[max(i - 1, 0)]
        aside = ahead / abs(ahead) * 0.5j * blend[0]
        left.append(point + aside)
        right.append(point - aside)
    end = [line[-1] + (left[-1] - line[-1]) * spin(-a) for a in range(15, 180, 15)]
    start = [line[0] + (right[0] - line[0]) * spin(-a) for a in range(15, 180, 15)]
    return left + end + right[::-1] + start


def cover(outline: Outline) -> Mask:
    """Fills by the non-zero rule."""
    crossings: dict[int, list[tuple[float, int]]] = defaultdict(list)
    for a, b in zip(outline, outline[1:] + outline[:1]):
        first, last = sorted(math.ceil(point.imag * SUBROWS - 0.5) for point in (a, b))
        for subrow in range(max(first, 0), min(last, SIDE * SUBROWS)):
            x = a.real + (b.real - a.real) * ((subrow + 0.5) / SUBROWS - a.imag) / (b.imag - a.imag)
            crossings[subrow].append((min(max(x + SIDE / 2, 0), SIDE), 1 if b.imag > a.imag else -1))
    steps: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for subrow, found in crossings.items():
        winding = 0
        for x, way in sorted(found):
            change = ((winding + way != 0) - (winding != 0)) / SUBROWS
            winding += way
            steps[subrow // SUBROWS][int(x)] += change * (1 - x % 1)
            steps[subrow // SUBROWS][int(x) + 1] += change * (x % 1)
    mask: Mask = {}
    for row, changes in steps.items():
        level = 0.0
        columns = sorted(changes)
        for column, following in zip(columns, columns[1:]):
            level += changes[column]
            if level > 0.02:  # Sixteen levels look as smooth as more, and compress far better.
                start = row * SIDE
                mask.update(dict.fromkeys(range(start + column, start + following), math.ceil(level * 16 - 0.32) / 16))
    return mask


class Picture:
    def __init__(self) -> None:
        self.pixels = bytearray(SIDE * SIDE * 4)

    def fill(self, colour: int, *outlines: Outline) -> "Picture":
        for outline in outlines:
            for index, part in cover(outline).items():
                alpha = part + self.pixels[index * 4 + 3] / 255 * (1 - part)
                self._mix(index, colour, part / alpha)
                self.pixels[index * 4 + 3] = round(alpha * 255)
        return self

    def tint(self, colour: int, *outlines: Outline, inside: Outline | None = None) -> "Picture":
        """Recolours only what is already there."""
        limit = cover(inside) if inside else None
        for outline in outlines:
            for index, part in cover(outline).items():
                if self.pixels[index * 4 + 3]:
                    self._mix(index, colour, part if limit is None else part * limit.get(index, 0))
        return self

    def png(self) -> bytes:
        row = SIDE * 4
        rows = b"".join(b"\0" + self.pixels[start : start + row] for start in range(0, SIDE * row, row))
        header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", SIDE, SIDE, 8, 6, 0, 0, 0))  # 8-bit RGBA.
        return b"\x89PNG\r\n\x1a\n" + header + png_chunk(b"IDAT", zlib.compress(rows, 9)) + png_chunk(b"IEND", b"")

    def _mix(self, index: int, colour: int, part: float) -> None:
        place = slice(index * 4, index * 4 + 3)
        new = colour.to_bytes(3, "big")
        if part < 1:
            new = bytes(round(a + (b - a) * part) for a, b in zip(self.pixels[place], new))
        self.pixels[place] = new
