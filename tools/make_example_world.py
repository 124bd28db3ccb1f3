#!/usr/bin/env python3
"""Writes examples/world: its room, avatars, scores and world.json. The speeches need build/troupe, flite and ffmpeg."""

import json
import math
import subprocess
import tempfile
from pathlib import Path

from square import folk, layout, moves, room

ROOT = Path(__file__).resolve().parent.parent
WORLD = ROOT / "examples" / "world"
SCORES = WORLD / "scores"
TUNE_RATE_HZ = 22050

# Each has a voice, a pause in milliseconds before it starts again, and its words.
SPEECHES = {
    "welcome": ("slt", 14_000, "Welcome to Lantern Square! Walk wherever you like. Everyone here sees what you see."),
    "story": ("rms", 5000, "Once there was a robot who wanted to dance. It had no legs, and only one arm. "
                           "So it went round and round, and round, and everybody cheered."),
    "guide": ("awb", 7000, "You can put a performer of your own in this square. "
                           "Make a score in the studio, and choose publish."),
}


def write_mp3(source: list[str], sound: bytes, file: Path) -> None:
    options = ["-ac", "1", "-b:a", "24k", "-map_metadata", "-1", "-bitexact"]
    subprocess.run(["ffmpeg", "-v", "error", "-y", *source, "-i", "-", *options, file], input=sound, check=True)


def write_score(name: str, score: moves.Json) -> None:
    """With a line for each track."""
    text = json.dumps({"troupe": 1, "comment": "Written by tools/make_example_world.py", **score})
    (SCORES / f"{name}.troupe").write_text(text.replace('{"name"', '\n  {"name"').replace(" \n", "\n") + "\n")


def write_speech(name: str, voice: str, pause_ms: int, words: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        line, text = Path(scratch, "line.wav"), Path(scratch, "line.txt")
        text.write_text(words)
        subprocess.run(["flite", "-voice", voice, "-f", text, "-o", line], check=True)
        sound, file = SCORES / f"{name}.mp3", SCORES / f"{name}.troupe"
        write_mp3([], line.read_bytes(), sound)
        file.unlink(missing_ok=True)
        options = ["--text", str(text), "--mood", "smile", "--no-touch"]
        subprocess.run([ROOT / "build" / "troupe", "perform", sound, *options, "-o", file], check=True)
    score = json.loads(file.read_text())
    timeline = score["timelines"][0]
    length_ms = round(next(track["duration_ms"] for track in timeline["tracks"] if track["type"] == "media"))
    timeline["tracks"].append(moves.gestures(length_ms))
    timeline["end_ms"] = length_ms + pause_ms
    write_score(name, score)


def performer(spot: layout.Spot) -> moves.Json:
    way = spot.faces - spot.place
    members = {
        "name": spot.name,
        "score": spot.score,
        "timeline": spot.timeline,
        "character": spot.character,
        "position": [round(each / 1000, 2) for each in (spot.place.x, spot.place.y, spot.place.z)],
        "facing_deg": round(math.degrees(math.atan2(way.x, way.z))),
        "start_ms": spot.start_ms,
    }
    return {name: value for name, value in members.items() if value}


def write_world() -> None:
    members = {
        "name": "Lantern Square",
        "guests": True,
        "workers": {"publisher": {"permissions": ["create", "delete", "query", "upload"]}},
        "room": "square.glb",
        "spawn": {"position": [0, 0, layout.SPAWN.z / 1000], "facing_deg": 180, "radius_m": 1.5},
        "earshot_m": 9,
        "avatars": [*(f"avatars/{name}.glb" for name in folk.PEOPLE), "vector", "head", "puppet"],
    }
    lines = [f'  "{name}": {json.dumps(value)},' for name, value in members.items()]
    performers = ",\n".join(f"    {json.dumps(performer(spot))}" for spot in layout.SPOTS)
    (WORLD / "world.json").write_text("\n".join(["{", *lines, '  "performers": [', performers, "  ]", "}", ""]))


def main() -> None:
    for folder in (WORLD / "avatars", SCORES):
        folder.mkdir(parents=True, exist_ok=True)
    write_world()
    (WORLD / "square.glb").write_bytes(room.build())
    for name, person in folk.PEOPLE.items():
        (WORLD / "avatars" / f"{name}.glb").write_bytes(folk.sculpt(person))
    write_score("dance", moves.dance())
    write_score("wave", moves.wave())
    write_mp3(["-f", "s16le", "-ar", str(TUNE_RATE_HZ)], moves.tune(TUNE_RATE_HZ), SCORES / "marimba.mp3")
    for name, speech in SPEECHES.items():
        write_speech(name, *speech)


if __name__ == "__main__":
    main()
