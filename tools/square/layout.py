"""Who stands where in the square. Lengths are millimetres."""

from dataclasses import dataclass

from head.geometry import Vec

from .solids import on_ring

WALL_RADIUS = 14_000
SPAWN = Vec(0, 0, 3500)
STAGE = Vec(0, 400, -8600)
STAGE_RADIUS = 4300


@dataclass(frozen=True)
class Spot:
    """A performer. It stands on a plinth, unless `plinth_radius` is 0."""

    name: str
    score: str
    character: str
    place: Vec
    plinth_radius: float = 0
    start_ms: int = 0
    timeline: str = ""

    @property
    def faces(self) -> Vec:
        return self.place + Vec(0, 0, 1) if self.score == "scores/dance.troupe" else Vec(0, 0, 1500)


def _avatar(name: str) -> str:
    return f"avatars/{name}.glb"


def _dancers() -> list[Spot]:
    places = [(0, 2300), (-1500, 1500), (1500, 1500), (-2900, 700), (2900, 700), (-800, -200), (800, -200)]
    names = ["Bo", "Ada", "Fen", "Cai", "Dev", "Eli", "Ada"]
    return [
        Spot("The chorus line" * (i == 0), "scores/dance.troupe", _avatar(name), STAGE + Vec(x, 0, z),
             timeline="lead" if i == 0 else "steps")
        for i, ((x, z), name) in enumerate(zip(places, names))
    ]


def _robots() -> list[Spot]:
    scores = ["dance", "hello", "sneeze", "lovestruck", "doze", "curious", "shiver", "peekaboo"]
    return [
        Spot(score.capitalize(), f"../{score}.troupe", "vector", on_ring(10_600, -135 + 14 * i, 550), 950, 700 * i)
        for i, score in enumerate(scores)
    ]


def _speakers() -> list[Spot]:
    greeting = "../greeting.troupe"
    return [
        Spot("The host", "scores/welcome.troupe", _avatar("Ada"), Vec(2700, 200, -300), 750),
        Spot("The greeter", "scores/wave.troupe", _avatar("Cai"), Vec(-3000, 200, -700), 750),
        Spot("The puppet", greeting, "puppet", on_ring(10_400, 136, 200), 750),
        Spot("The storyteller", "scores/story.troupe", _avatar("Eli"), on_ring(10_400, 120, 200), 900),
        Spot("The thinker", greeting, "head", on_ring(10_400, 104, 950), 380, 2500),
        Spot("The mime", greeting, _avatar("Dev"), on_ring(10_400, 88, 200), 750, 5000),
        Spot("The guide", "scores/guide.troupe", "puppet", on_ring(10_400, 72, 200), 750),
        Spot("The understudy", "scores/dance.troupe", _avatar("Fen"), on_ring(10_400, 56, 200), 900, 0, "steps"),
        Spot("The usher", "scores/wave.troupe", _avatar("Bo"), on_ring(10_400, 40, 200), 750, 3000),
        Spot("The doorman", greeting, _avatar("Eli"), on_ring(11_500, 12, 200), 750, 1200),
        Spot("The fan", "scores/wave.troupe", _avatar("Dev"), on_ring(11_500, -12, 200), 750, 1500),
    ]


SPOTS = _dancers() + _robots() + _speakers()
