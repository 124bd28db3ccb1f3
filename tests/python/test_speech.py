from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from workshop import Case, command, ramp, record_voice

import troupe


class Speech(Case):
    def setUp(self) -> None:
        super().setUp()
        self.voice, self.rate_hz = record_voice()

    def test_cues_equal_the_programs(self) -> None:
        mouth = troupe.lipsync("voice.wav")
        for format in ("tsv", "json", "xml", "dat"):
            mouth.save(f"cues.{format}")
            self.assertEqual(Path(f"cues.{format}").read_bytes(), command("lipsync", "voice.wav", "--to", format))
        lines = [line.split() for line in command("lipsync", "voice.wav", "--shapes", "oculus").decode().splitlines()]
        cues = [(cue.start_ms, cue.shape) for cue in mouth.cues("oculus")]
        self.assertEqual(cues, [(round(1000 * float(start)), shape) for start, shape in lines[:-1]])
        self.assertLessEqual({"PP", "aa", "FF"}, set(mouth.visemes))

    def test_every_layout_of_samples_equals_the_file(self) -> None:
        floats = self.voice / 32768
        stereo = np.stack([floats, floats], axis=1)
        expected = troupe.lipsync("voice.wav").weights
        layouts = (self.voice, self.voice.astype(">i2"), self.voice.astype(np.int32) << 16, floats, stereo, stereo.T)
        for samples in (*layouts, stereo[:, 0], floats[np.newaxis]):
            assert_array_equal(troupe.lipsync(samples, self.rate_hz).weights, expected)
        assert_array_equal(troupe.lipsync(self.voice.tobytes(), self.rate_hz).weights, expected)
        assert_array_equal(troupe.lipsync(stereo.ravel(), self.rate_hz, channels=2).weights, expected)

    def test_a_files_bytes_equal_the_file(self) -> None:
        content = Path("voice.wav").read_bytes()
        expected = troupe.lipsync("voice.wav").weights
        assert_array_equal(troupe.lipsync(content).weights, expected)
        assert_array_equal(troupe.lipsync(memoryview(content), self.rate_hz).weights, expected)
        self.assertEqual(troupe.perform(content), troupe.perform(self.voice, self.rate_hz))
        with self.refused(f"header says {self.rate_hz}, not 44100"):
            troupe.lipsync(content, 44100)
        with self.refused("^audio: "):
            troupe.lipsync(content[:20])
        with self.refused("begins with a file's header"):
            troupe.LiveLipSync(self.rate_hz).push(content)

    def test_a_stream_in_any_pieces_equals_live_listening(self) -> None:
        expected = troupe.lipsync("voice.wav", live=True).weights
        stereo = np.stack([self.voice, self.voice])
        pcm = stereo.T.tobytes()
        stream = troupe.LiveLipSync(self.rate_hz, channels=2)
        from_bytes = [stream.push(pcm[i : i + 333]) for i in range(0, len(pcm), 333)] + [stream.end()]
        from_planes = [stream.push(piece) for piece in np.array_split(stereo, 50, axis=1)] + [stream.end()]
        for mouths in (from_bytes, from_planes):
            assert_array_equal(np.concatenate([mouth.weights for mouth in mouths]), expected)

    def test_doubtful_samples_are_told_of(self) -> None:
        with self.assertWarnsRegex(troupe.TroupeWarning, "32768"):
            troupe.lipsync(self.voice.astype(float), self.rate_hz)
        with self.assertWarnsRegex(troupe.TroupeWarning, "32768"):
            troupe.LiveLipSync(self.rate_hz).push(self.voice.astype(np.float32))
        with self.assertWarnsRegex(troupe.TroupeWarning, "not finite"):
            troupe.lipsync(np.append(self.voice / 32768, np.nan), self.rate_hz)
        with self.assertWarnsRegex(troupe.TroupeWarning, "no samples"):
            troupe.lipsync([], self.rate_hz)
        with self.refused("int64 is no type of sample"):
            troupe.lipsync(self.voice.tolist(), self.rate_hz)
        with self.refused("need their rate"):
            troupe.lipsync(self.voice)

    def test_a_performance_equals_the_programs(self) -> None:
        words = "Papa made a map of the farm."
        command("perform", "voice.wav", "--text", words, *"--mood happy --seed 3 -o theirs.troupe".split())
        self.assertEqual(troupe.perform("voice.wav", text=words, mood="happy", seed=3), troupe.load("theirs.troupe"))

    def test_a_performer_speaks_queued_frames_at_their_times_until_it_relaxes(self) -> None:
        stream = troupe.LiveLipSync(self.rate_hz)
        performer = troupe.Performer(still=True)
        performer.advance(1000)
        mouths = [stream.push(piece) for piece in np.array_split(self.voice, 7)]
        for mouth in mouths:
            performer.speak(mouth)
        jaw = np.concatenate([mouth.weights[:, troupe.VISEMES.index("aa")] for mouth in mouths])
        widest = int(jaw.argmax())
        self.assertGreater(jaw[widest], 0.3)
        assert_allclose(performer.advance(1000 + 10 * widest + 10)["viseme.aa"], jaw[widest], atol=0.01)
        performer.relax()
        self.assertEqual(performer.advance(1000 + 10 * widest + 500)["viseme.aa"], 0)

    def test_speech_that_is_placed_in_time_catches_up_and_a_hush_keeps_the_emotes(self) -> None:
        mouth = troupe.lipsync("voice.wav")
        jaw = mouth.weights[:, troupe.VISEMES.index("aa")]
        widest = int(jaw.argmax())
        performer = troupe.Performer(still=True)
        performer.emote("happy", mode="on")
        performer.advance(1100)
        performer.speak(mouth, start_ms=1000)
        assert_allclose(performer.advance(1000 + 10 * widest + 10)["viseme.aa"], jaw[widest], atol=0.01)
        performer.hush()
        frame = performer.advance(1000 + 10 * widest + 200)
        self.assertEqual(frame["viseme.aa"], 0)
        self.assertGreater(frame["shape.mouthSmileLeft"], 0.1)

    def test_a_character_with_visemes_of_its_own_follows_loudness(self) -> None:
        (self.folder / "beak.character").write_text(
            '{"character": 1, "name": "beak", "visemes": [{"name": "gape", "components": [{"shape": "beak"}]}]}'
        )
        performer = troupe.Performer("beak.character", still=True)
        performer.speak(troupe.lipsync("voice.wav"))
        self.assertGreater(max(performer.advance(ms)["shape.beak"] for ms in range(0, 1500, 20)), 0.3)


class Performing(Case):
    def test_an_emote_comes_and_goes(self) -> None:
        performer = troupe.Performer("puppet", still=True, body="none")
        rest = performer.advance(0).values
        self.assertIn("happy", performer.emotes)
        performer.emote("happy", hold_ms=1000)
        self.assertFalse(np.array_equal(performer.advance(800).values, rest))
        assert_array_equal(performer.advance(5000).values, rest)
        with self.refused('"happy"'):
            performer.emote("hapy")
        for wrong_ms in (4000, 1.8e12):
            with self.refused("within the hour after the performer's clock, at 5000 ms"):
                performer.advance(wrong_ms)

    def test_a_clip_waits_for_its_release(self) -> None:
        score = ramp()
        curve, signals = score.timelines[0].tracks
        curve.data["channel"] = "head.yaw"
        signals.items[0].update(time_ms=500, waits=True)
        performer = troupe.Performer(still=True, body="none")
        performer.play(score)
        frame = performer.advance(2000)
        self.assertEqual((frame["head.yaw"], frame.events), (5, [troupe.Event(500, "wait", "half", {})]))
        self.assertTrue(performer.release("half"))
        self.assertEqual(performer.advance(2250)["head.yaw"], 7.5)
        performer.stop()
        self.assertEqual(performer.advance(2260)["head.yaw"], 0)

    def test_a_clips_touch_joins_the_channels(self) -> None:
        score = troupe.Score()
        score.add_effect("hum", "haptic", kind="magsweep", magnitude=0.5)
        score.add_timeline("buzz").add_track("touch", "launch").add(0, effect="hum")
        performer = troupe.Performer("vector")
        self.assertNotIn("haptic.0.level", performer.channels)
        performer.play(score, layer=1)
        self.assertEqual(performer.advance(100)["haptic.0.level"], 0.5)
