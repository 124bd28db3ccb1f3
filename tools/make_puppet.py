#!/usr/bin/env python3
"""Draws the built-in puppet, a red panda cub, into assets/puppet/. Every run writes the same pictures."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from painting import SIDE, Outline, Picture, curves, flipped, moved, oval, pair, path, spin, stroke, whole

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "puppet"

FUR, RUST, TAN = 0xE8712F, 0xD05C24, 0x94604E
CREAM, SAND, WHITE = 0xFFF3DE, 0xF5D9B4, 0xFFFFFF
COCOA, INK, AMBER = 0x5A2E28, 0x331A1E, 0xA8602C
THROAT, TONGUE, BLUSH = 0x6B1F2E, 0xF47C7C, 0xFBB0A0
GOLD, OCHRE = 0xFFC943, 0xE9A325
TEAL, LAGOON, MINT, PINE = 0x4FA8A0, 0x6DBDB0, 0x93D3C0, 0x3B928E


def background() -> Picture:
    picture = Picture().fill(TEAL, [-420, 420, 420 + 840j, -420 + 840j])
    picture.fill(LAGOON, oval(430j, 372, 372)).fill(MINT, oval(430j, 290, 290))
    leaf = path("0,0 18,-15 52,-14 84,0 52,12 18,15 0,0")
    for x, lean, sprigs in ((-392, 2.5, ((275, -38), (545, -25))), (398, -2, ((235, 205), (470, 215)))):
        for top in range(-60, SIDE, 112):
            joint = moved(curves(0, 30j, 60j, 92j), complex(x - top * math.radians(lean) * 0.4, top), spin(lean * 0.4))
            picture.fill(PINE, stroke(joint, 17, 10, 17))
        for y, angle in sprigs:
            for fan, size in ((-36, 0.62), (0, 0.8), (38, 0.66)):
                picture.fill(PINE, moved(leaf, complex(x, y), size * spin(angle + fan)))
    return picture


def tail() -> Picture:
    outline = path("120,790 190,770 222,730 226,670 230,610 270,548 338,522 336,548 352,566 366,596 "
                   "408,690 380,790 280,824 220,842 140,842 120,790")
    picture = Picture().fill(FUR, outline)
    for centre, angle in ((300 + 655j, 8), (290 + 732j, 28), (232 + 784j, 62)):
        picture.tint(SAND, moved(stroke(path("-120,-22 -50,20 50,20 120,-22"), 34), centre, spin(angle)))
    return picture.tint(COCOA, path("220,570 250,600 270,606 284,596 294,614 312,618 326,606 340,622 370,622 400,600 "
                                    "420,480 260,460 220,570"))


def body() -> Picture:
    picture = Picture().fill(RUST, whole(path("0,540 110,540 150,630 170,710 182,760 186,800 184,850")))
    picture.tint(SAND, whole(path("0,600 80,600 116,720 112,850")))
    picture.fill(COCOA, *pair(stroke(path("138,700 166,770 120,796 66,770"), 52, 70, 60)))
    for toe in ("44,751 50,753 56,756 61,759", "38,769 44,771 50,774 55,777"):
        picture.tint(TAN, *pair(stroke(path(toe), 4.5)))
    picture.fill(OCHRE, path("-92,650 -130,650 -176,668 -200,704 -160,716 -112,700 -92,650"))
    picture.fill(GOLD, whole(path("0,560 60,560 130,560 144,604 156,640 120,668 84,684 54,698 22,722 0,728")))
    picture.tint(OCHRE, oval(560j, 170, 84))
    for dot in (-84 + 660j, -42 + 674j, 700j, 42 + 674j, 84 + 660j, 662j):
        picture.tint(CREAM, oval(dot, 6.5, 6.5))
    return picture


def ear(on_left: bool) -> Picture:
    rim = path("70,250 84,160 160,84 244,72 268,69 280,80 284,102 298,190 272,280 214,340 150,350 80,320 70,250")
    hollow = path("116,250 130,184 180,128 234,116 245,114 249,119 250,130 "
                  "256,190 240,256 200,310 160,320 120,300 116,250")
    tuft = path("150,250 160,216 180,190 206,178 204,192 200,202 196,210 206,204 218,202 228,204 "
                "224,216 216,226 208,232 216,232 224,234 230,238 210,290 160,300 150,250")
    side = 0 if on_left else 1
    return Picture().fill(CREAM, pair(rim)[side]).tint(COCOA, pair(hollow)[side]).tint(SAND, pair(tuft)[side])


def head() -> Picture:
    skull = whole(path("0,176 130,176 222,240 250,350 258,384 274,410 298,428 290,440 278,446 266,448 "
                       "272,462 280,472 290,480 276,494 258,498 242,497 242,508 244,516 248,524 "
                       "190,580 100,612 0,612"))
    quiff = path("-52,190 -48,166 -36,150 -18,140 -18,152 -15,160 -10,166 -2,144 16,128 42,124 "
                 "34,138 32,152 34,164 42,158 52,156 62,157 56,166 54,178 56,192")
    picture = Picture().fill(FUR, skull, quiff)
    cheek = path("270,372 226,372 196,404 176,452 160,490 140,530 128,640 260,640 380,520 270,372")
    picture.tint(RUST, whole(path("0,520 70,520 130,490 190,440 220,520 170,640 0,640")))
    return picture.tint(CREAM, *pair(cheek)).tint(BLUSH, *pair(oval(204 + 488j, 29, 19)))


def face() -> Picture:
    muzzle = whole(path("0,408 34,408 48,436 76,456 104,476 116,500 112,528 106,574 56,600 0,600"))
    return Picture().fill(CREAM, muzzle)


def nose() -> Picture:
    picture = Picture().fill(INK, whole(path("0,436 18,436 33,440 33,452 33,464 12,477 0,477")))
    return picture.tint(0x8A6460, moved(oval(0, 11, 4.5), -8 + 446j, spin(-6)))


EYE = 112 + 378j
EYE_WIDTH, EYE_HEIGHT = 52, 58


def open_eye(size: float = 1, inner: float = -1.3, outer: float = -1.3, arch: float = 0) -> list[tuple[int, Outline]]:
    """The puppet's left eye. Its upper lid runs from `inner` to `outer`, in half-heights below the middle."""
    across, down = EYE_WIDTH * size, EYE_HEIGHT * size

    def lid(x: float) -> float:
        part = (x - EYE.real) / across
        return EYE.imag + down * ((inner + outer + (outer - inner) * part) / 2 - arch * (1 - part**2))

    def under_lid(centre: complex, outline: Outline, lift: float) -> Outline:
        lowered = (complex(p.real, max(p.imag, lid(p.real) - lift)) for p in outline)
        return [q for p, q in zip(outline, lowered) if q.imag <= centre.imag + abs(p.imag - centre.imag)]

    rim = under_lid(EYE - 3j, oval(EYE + 1 - 3j, across + 5, down + 6.5), 10)
    return [(INK, rim), (WHITE, under_lid(EYE, oval(EYE, across, down), 0))]


def smiling_eye() -> list[tuple[int, Outline]]:
    """The cheek pushes the lower lid up."""

    def over_cheek(outline: Outline, level: float) -> Outline:
        return [complex(p.real, min(p.imag, EYE.imag + level + (p.real - EYE.real) ** 2 / 260)) for p in outline]

    return [(colour, over_cheek(outline, 35 if colour == INK else 30)) for colour, outline in open_eye()]


def shut_eye(bow: float) -> list[tuple[int, Outline]]:
    level = EYE + 14j
    return [(INK, stroke(curves(level - 46, level - 30 + bow * 1j, level + 32 + bow * 1j, level + 50), 10, 22, 10))]


def eyes(left: Sequence[tuple[int, Outline]], right: Sequence[tuple[int, Outline]] = ()) -> Picture:
    picture = Picture()
    for colour, outline in [*left, *((colour, flipped(outline)) for colour, outline in right or left)]:
        picture.fill(colour, outline)
    return picture


def pupils() -> Picture:
    picture = Picture()
    for centre in (EYE - 5, -EYE.conjugate() + 5):
        iris = oval(centre, 39, 45)
        picture.fill(INK, oval(centre, 43, 49)).tint(AMBER, oval(centre + 21j, 40, 34), inside=iris)
        picture.tint(INK, oval(centre - 5j, 33, 36))
        picture.tint(WHITE, oval(centre - 14 - 18j, 14, 14.5), oval(centre + 18 + 15j, 6, 6))
    return picture


def brow(lift: float, slope: float, arch: float) -> Outline:
    """The puppet's left brow. A positive slope, in degrees, drops its outer end."""
    line = curves(-26, -10 - arch * 1j, 14 - arch * 1j, 34)
    return moved(stroke(line, 31, 30, 13), 104 + (276 - lift) * 1j, spin(slope))


def brows(left: Outline, right: Outline | None = None) -> Picture:
    return Picture().fill(CREAM, left, flipped(right or left))


LIP = 498  # Where the line down from the nose meets the mouth.
PHILTRUM = stroke(curves(468j, 478j, 488j, LIP * 1j), 6.5)


def on_lip(outline: Outline) -> Outline:
    return moved(outline, LIP * 1j)


def shut_mouth(*lines: Outline, behind: Picture | None = None) -> Picture:
    return (behind or Picture()).fill(INK, PHILTRUM, *(stroke(on_lip(line), 7) for line in lines))


class Mouth(NamedTuple):
    """An open mouth, in pixels."""

    reach: float  # From the middle to a corner.
    depth: float
    corner: float = 4  # How far the corners are below the top lip. With `pout`, they are round.
    pout: bool = False
    upper_teeth: float = 0
    lower_teeth: float = 0
    tongue: float = 0  # Its height above the bottom lip.

    def outline(self) -> Outline:
        x, y, bottom = self.reach, self.corner * 1j, self.depth * 1j
        if self.pout:
            half = curves(0, x * 0.6, x + y * 0.45, x + y, x + (y + bottom) / 2, x * 0.6 + bottom, bottom)
            return on_lip(whole(half))
        top = (0, x * 0.25 + 8j, x * 0.6 + 7j + y * 0.3, x * 0.88 + y, x * 1.0 + y - 2j, x * 1.03 + y + 3j, x + y + 9j)
        return on_lip(whole(curves(*top, x * 0.9 + y * 0.2 + bottom * 0.75, x * 0.5 + bottom, bottom)))

    def picture(self) -> Picture:
        outline, bottom = self.outline(), (LIP + self.depth) * 1j
        picture = Picture().fill(THROAT, outline)
        if self.tongue:
            picture.tint(TONGUE, oval(bottom + 4j, self.reach * 0.72, self.tongue + 4))
        if self.lower_teeth:
            picture.tint(WHITE, oval(bottom + 4j, self.reach * 1.2, self.lower_teeth + 4))
        if self.upper_teeth:
            picture.tint(WHITE, oval((LIP - 8) * 1j, self.reach * 1.15, self.upper_teeth + 8))
        edge = [point for point, following in zip(outline, outline[1:]) if abs(following - point) > 1e-6]
        halves = (edge[: len(edge) // 2 + 1], edge[len(edge) // 2 :] + edge[:1])
        return picture.fill(INK, PHILTRUM, *(stroke(half, 6) for half in halves))


def with_tongue_out(mouth: Mouth) -> Picture:
    tip = whole(on_lip(path("0,17 8,17 20,15 21,24 22,42 12,49 0,49")))
    return mouth.picture().fill(TONGUE, tip).tint(THROAT, stroke(on_lip(path("0,22 0,26 0,30 0,34")), 2.5))


def mouths() -> Iterator[tuple[str, Picture]]:
    yield "sil", shut_mouth(*pair(path("0,0 8,18 34,20 48,2")))
    pressed = (*pair(path("0,2 10,9 28,10 42,7")), *pair(path("44,-1 48,4 48,10 45,15")))
    yield "PP", shut_mouth(*pressed, path("-13,25 -5,28 5,28 13,25"))
    bitten = (stroke(on_lip(path("-17,37 -7,41 7,41 17,37")), 5), stroke(on_lip(path("0,2 0,9 0,16 0,23")), 3))
    yield "FF", Mouth(40, 25, upper_teeth=26).picture().fill(INK, *bitten)
    yield "TH", with_tongue_out(Mouth(40, 36, upper_teeth=16))
    yield "DD", Mouth(44, 42, upper_teeth=16, tongue=15).picture()
    yield "kk", Mouth(44, 48, 6, upper_teeth=14, lower_teeth=10).picture()
    yield "CH", Mouth(33, 46, 20, True, upper_teeth=20, lower_teeth=20).picture()
    yield "SS", Mouth(52, 36, 1, upper_teeth=19, lower_teeth=13).picture()
    yield "nn", Mouth(39, 38, 5, upper_teeth=13, tongue=27).picture()
    yield "RR", Mouth(29, 36, 15, True, upper_teeth=12, tongue=10).picture()
    yield "aa", Mouth(49, 80, 4, upper_teeth=14, tongue=28).picture()
    yield "E", Mouth(57, 57, 0, upper_teeth=16, tongue=18).picture()
    yield "ih", Mouth(55, 43, -1, upper_teeth=16, lower_teeth=8).picture()
    yield "oh", Mouth(31, 68, 34, True, tongue=20).picture()
    yield "ou", Mouth(18, 38, 19, True, tongue=9).picture()
    yield "happy", Mouth(66, 72, -12, tongue=32).picture()
    yield "smile", shut_mouth(*pair(path("0,2 12,26 50,24 66,-8")), *pair(path("58,-14 64,-14 70,-11 74,-6")))
    yield "sad", shut_mouth(*pair(path("0,4 14,4 30,12 40,30")), path("-10,29 -4,26 4,26 10,29"))
    yield "angry", Mouth(46, 38, 28, True, upper_teeth=19, lower_teeth=16).picture()
    yield "surprised", Mouth(27, 64, 38, True, tongue=15).picture()
    yield "relaxed", shut_mouth(*pair(path("0,0 10,20 40,20 55,-2")))
    yield "thinking", shut_mouth(path("-28,18 -10,4 16,-2 40,6"), path("42,-3 46,2 46,9 42,15"))
    tongue = Picture().fill(TONGUE, on_lip(path("12,12 8,50 54,56 50,6 40,16 24,18 12,12")))
    yield "wink", shut_mouth(path("0,0 12,24 50,20 66,-12"), flipped(path("0,0 8,18 34,20 48,2")), behind=tongue)


def accents() -> Iterator[tuple[str, Picture]]:
    star = [point * spin(a) for a in (0, 90, 180, 270) for point in path("0,-1 .1,-.3 .3,-.1 1,0")]
    sparkles = ((-322 + 300j, 34), (-350 + 360j, 17), (326 + 318j, 26))
    yield "happy", Picture().fill(CREAM, *(moved(star, centre, size) for centre, size in sparkles))
    yield "wink", Picture().fill(GOLD, moved(star, 322 + 330j, 40 * spin(12)))
    rays = (moved(stroke(curves(0, -14j, -28j, -42j), 8, 16), 190j - 92j * spin(a), spin(a)) for a in (-32, 0, 32))
    yield "surprised", Picture().fill(GOLD, *rays)
    bubbles = ((-278 + 344j, 9), (-306 + 310j, 14), (-322 + 256j, 22))
    yield "thinking", Picture().fill(CREAM, *(oval(centre, size, size) for centre, size in bubbles))
    drop = moved(whole(path("0,0 6,14 15,24 15,35 15,45 8,51 0,51")), 150 + 436j)
    yield "sad", Picture().fill(0xA9E4F5, drop).tint(WHITE, oval(145 + 471j, 4, 6))
    vein = stroke(path("8,-27 8,-13 13,-8 27,-8"), 8)
    yield "angry", Picture().fill(THROAT, *(moved(vein, 170 + 252j, 0.85 * spin(a + 15)) for a in (0, 90, 180, 270)))


def pictures() -> Iterator[tuple[str, Picture]]:
    for draw in (background, tail, body, head, face, nose, pupils):
        yield draw.__name__, draw()
    yield "ear_left", ear(True)
    yield "ear_right", ear(False)
    yield "eyes_open", eyes(open_eye())
    yield "eyes_smile", eyes(smiling_eye())
    yield "eyes_wide", eyes(open_eye(1.16))
    yield "eyes_half", eyes(open_eye(1, -0.08, -0.02, 0.12))
    yield "eyes_sad", eyes(open_eye(1, -0.95, -0.15, 0.15))
    yield "eyes_angry", eyes(open_eye(1, -0.05, -0.8))
    yield "eyes_closed", eyes(shut_eye(30))
    yield "eyes_happy", eyes(shut_eye(-52))
    yield "eyes_wink", eyes(shut_eye(-40), open_eye())
    yield "brows_neutral", brows(brow(0, 8, 8))
    yield "brows_up", brows(brow(10, 8, 18))
    yield "brows_sad", brows(brow(-8, 26, -7))
    yield "brows_angry", brows(moved(brow(-34, -24, 0), -10))
    yield "brows_thinking", brows(brow(-14, -8, -2), brow(16, 10, 20))
    yield from ((f"mouth_{name}", picture) for name, picture in mouths())
    yield from ((f"accent_{name}", picture) for name, picture in accents())


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, picture in pictures():
        (FOLDER / f"{name}.png").write_bytes(picture.png())


if __name__ == "__main__":
    main()
