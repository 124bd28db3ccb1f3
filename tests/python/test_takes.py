import dataclasses
import json
import os
import signal
import threading
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from workshop import EXAMPLES, Case, command, ramp, record_voice

import troupe

GREETING = EXAMPLES / "greeting.troupe"


class Sampling(Case):
    def test_values_lie_on_the_grid_and_events_keep_their_own_times(self) -> None:
        samples = troupe.Take(ramp()).sample(rate_hz=4)
        assert_array_equal(samples.times_ms, [0, 250, 500, 750, 1000])
        assert_array_equal(samples["x"], [0, 2.5, 5, 7.5, 10])
        self.assertEqual(samples.events[0], troupe.Event(505, "event", "half", {}))
        self.assertNotIn("y", samples)

    def test_an_unknown_channel_gets_a_guess(self) -> None:
        samples, frame = troupe.Take(EXAMPLES / "hello.troupe").sample(), troupe.Performer("vector").advance(0)
        for look_up in (samples.__getitem__, frame.__getitem__):
            with self.assertRaisesRegex(KeyError, 'no channel "head.angel"; did you mean "head.angle"'):
                look_up("head.angel")
            with self.assertRaisesRegex(KeyError, "`channels` lists them"):
                look_up("tail")

    def test_it_equals_the_programs(self) -> None:
        flags = "--character head --seed 7 --from 100 --until 900 --speed 1.5 --loops 2".split()
        lines = [json.loads(line) for line in command("sample", GREETING, *flags).splitlines()]
        values = np.array([list(line["channels"].values()) for line in lines], np.float32)
        events = [event["name"] for line in lines for event in line["events"]]
        take = troupe.Take(GREETING, character="head", seed=7, from_ms=100, until_ms=900, speed=1.5, loops=2)
        for samples in (take.sample(), dataclasses.replace(take, source=troupe.load(GREETING)).sample()):
            self.assertEqual(samples.channels, tuple(lines[0]["channels"]))
            assert_array_equal(samples.values, values)
            self.assertEqual([event.name for event in samples.events], events)

    def test_a_clip_with_no_channels_has_no_columns(self) -> None:
        score = troupe.Score()
        score.add_timeline("rest", end_ms=66)
        self.assertEqual(troupe.Take(score).sample().values.shape, (3, 0))

    def test_refusals_say_what_to_do(self) -> None:
        with self.refused('"ramp"'):
            troupe.Take(ramp(), "lamp").sample()
        with self.refused("`until_ms`"):
            troupe.Take(ramp(), loops=0).sample()
        with self.refused("limit of 4 GiB"):
            troupe.Take(ramp(), loops=80_000).sample(rate_hz=1e6)
        with self.refused("^speed: it must be a number from 0.001 to 1000, not 0$"):
            troupe.Take(ramp(), speed=0).sample()


class Rendering(Case):
    def test_a_file_equals_the_programs(self) -> None:
        command("render", GREETING, *"--character puppet --until 200 --size 64x48 -o theirs.gif".split())
        troupe.Take(troupe.load(GREETING), character="puppet", until_ms=200).render("ours.gif", size=(64, 48))
        self.assertEqual(Path("ours.gif").read_bytes(), Path("theirs.gif").read_bytes())

    def test_pictures_show_the_eyes_closing(self) -> None:
        score = troupe.Score()
        eyes = score.add_timeline("shut").add_track("eyes", "curve", channel="face.scale_y")
        eyes.add(0, value=1)
        eyes.add(99, value=0.1)
        pictures = troupe.Take(score).pictures(view="face", noise=False)
        self.assertEqual(pictures.shape, (4, 96, 184, 4))
        light = pictures[..., :3].sum(axis=(1, 2, 3), dtype=np.int64)
        self.assertTrue((np.diff(light) < 0).all(), light)

    def test_sound_holds_the_media_at_its_time(self) -> None:
        voice, rate_hz = record_voice()
        score = troupe.Score()
        score.add_timeline("say", end_ms=4000).add_track("voice", "media", path="voice.wav", time_ms=500)
        sound = troupe.Take(score).sound()
        self.assertEqual(sound.samples.shape, (4 * sound.rate_hz, 2))
        self.assertFalse(sound.samples[: sound.rate_hz * 49 // 100].any())
        energy = np.square(sound.samples[:, 0]).sum() / sound.rate_hz
        assert_allclose(energy, np.square(voice / 32768).sum() / rate_hz, rtol=0.05)

    def test_touch_is_as_strong_as_its_gain(self) -> None:
        score = troupe.Score()
        score.add_effect("hum", "haptic", kind="magsweep", duration_ms=200)
        score.add_timeline("buzz").add_track("touch", "launch").add(0, effect="hum")
        drive = troupe.Take(score, gain=0.5).touch(sample_rate_hz=16000)
        self.assertEqual((drive.samples.shape, drive.rate_hz), ((3200, 1), 16000))
        assert_allclose(drive.samples.max(), 0.5, atol=0.02)

    def test_an_input_is_never_replaced(self) -> None:
        ramp().save("ramp.troupe")
        with self.refused("is an input"):
            troupe.Take("ramp.troupe").render("ramp.troupe", "gif")

    def test_other_threads_run_and_ctrl_c_leaves_no_file(self) -> None:
        take = troupe.Take(GREETING, character="puppet", loops=0, until_ms=3_600_000)
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
            take.render("long.gif", size=(32, 32))
        self.assertEqual(os.listdir(), [])
