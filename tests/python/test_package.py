import functools
import inspect
import re
import shutil
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from workshop import EXAMPLES, ROOT, Case, command, python, ramp, record_voice

import troupe

ODD_NUMBERS = [-1, 0, 2**70, 1e300, float("nan")]
MISTAKES: list[object] = [None, *ODD_NUMBERS, "", "?", "\0", "\ud800", b"\xff", [], [[1.5]], np.zeros((2, 0)), len]


class Package(Case):
    def test_it_is_the_installed_wheel_with_its_types(self) -> None:
        folder = Path(troupe.__file__).parent
        self.assertFalse(folder.is_relative_to(ROOT / "bindings"))
        self.assertTrue((folder / "py.typed").exists())
        self.assertEqual(command("--version").decode().split(), ["troupe", troupe.__version__])

    def test_the_stub_fits_the_compiled_module(self) -> None:
        self.assertIn("no issues", python("-m", "mypy.stubtest", "troupe._core"))

    def test_the_example_performs_a_voice(self) -> None:
        record_voice()
        printed = python(EXAMPLES / "embed/python/speak.py", "voice.wav", "voice.gif")
        self.assertRegex(printed, r"shapes: X .*A .*\nthe mouth is widest at [1-9]\d+ ms")
        self.assertEqual(Path("voice.gif").read_bytes()[:6], b"GIF89a")

    def test_the_manuals_code_runs(self) -> None:
        record_voice()
        shutil.copytree(EXAMPLES, "examples")
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
        self.assertIn("must be a number", python("-c", "\n".join(blocks)))

    def test_a_daemon_thread_may_be_busy_at_exit(self) -> None:
        script = f"""if True:
            import threading, troupe
            def sample():
                while True:
                    troupe.Take({str(EXAMPLES / "hello.troupe")!r}).sample()
                    begun.set()
            begun = threading.Event()
            threading.Thread(target=sample, daemon=True).start()
            print(begun.wait())"""
        self.assertEqual(python("-c", script), "True\n")

    def test_a_mistaken_argument_works_or_raises_an_ordinary_error(self) -> None:
        warnings.simplefilter("ignore")
        score, hum = ramp(), np.sin(np.arange(800) / 9)
        score.timelines[0].data["end_ms"] = 40
        take, performer = troupe.Take(score), troupe.Performer("puppet")
        voice = {"audio": hum, "rate_hz": 8000}
        calls: list[tuple[Callable[..., object], dict[str, Any]]] = [
            (troupe.load, {"source": score.to_bytes()}),
            (troupe.check, {"source": score}),
            (troupe.convert, {"source": score, "output": "out.troupe"}),
            (troupe.Score, {}),
            (troupe.Take, {"source": score}),
            (take.sample, {}),
            (take.render, {"output": "out.gif", "view": "face"}),
            (take.touch, {}),
            (troupe.lipsync, voice),
            (troupe.perform, {**voice, "character": "puppet"}),
            (troupe.LiveLipSync, {"rate_hz": 8000}),
            (troupe.LiveLipSync(8000, 2).push, {}),
            (troupe.lipsync(hum, 8000).save, {"path": "out.tsv"}),
            (troupe.Performer, {"character": "puppet"}),
            (performer.play, {"source": score}),
            (performer.emote, {"name": "happy"}),
            (performer.look, {}),
            (performer.stop, {}),
            (performer.release, {}),
            (performer.speak, {}),
            (performer.advance, {}),
        ]
        for call, usual in calls:
            for name in inspect.signature(call).parameters:
                for mistake in MISTAKES:
                    with self.subTest(call=call.__name__, name=name, mistake=mistake):
                        self.attempt(functools.partial(call, **{**usual, name: mistake}))
        self.assertTrue(np.isfinite(performer.advance(1000).values).all())

    def attempt(self, call: Callable[[], object]) -> None:
        try:
            made = call()
            if isinstance(made, troupe.Take):
                made.sample()
        except (troupe.TroupeError, TypeError, ValueError) as error:
            self.assertTrue(str(error))
