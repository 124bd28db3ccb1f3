import json
import os
import pickle
import warnings
from pathlib import Path

import numpy as np
from workshop import EXAMPLES, Case, command, ramp

import troupe


class Editing(Case):
    def test_a_score_made_from_nothing_is_read_by_the_program(self) -> None:
        ramp().save("ramp.troupe")
        clip = json.loads(command("info", "ramp.troupe", "--json"))["clips"][0]
        self.assertEqual((clip["name"], clip["duration_ms"]), ("ramp", 1000))
        self.assertEqual(troupe.load("ramp.troupe"), ramp())

    def test_a_change_to_an_item_is_played_and_leaves_a_copy_alone(self) -> None:
        score = ramp()
        copy = score.copy()
        score.timeline("ramp").track("rise").items[1]["value"] = 4
        self.assertEqual(troupe.Take(score).sample()["x"][-1], 4)
        self.assertEqual(troupe.Take(copy).sample()["x"][-1], 10)

    def test_a_wrong_item_is_refused_with_its_place_and_is_not_added(self) -> None:
        score = ramp()
        with self.assertRaises(troupe.TroupeError) as caught:
            score.timelines[0].tracks[0].add(500, value="high")
        self.assertRegex(caught.exception.place, '^clip "ramp", track "rise"')
        self.assertIn("must be a number", caught.exception.cause)
        self.assertEqual(score, ramp())

    def test_each_kind_of_addition_is_judged(self) -> None:
        score = ramp()
        timeline = score.timelines[0]
        timeline.add_repeat(0, 500)
        with self.refused("overlap"):
            timeline.add_repeat(250, 750)
        with self.refused("curv"):
            timeline.add_track("odd", "curv")
        with self.refused("time_ms|before|negative"):
            timeline.add_marker(-1, "early")
        with self.refused("is taken"):
            score.add_effect("ramp", "wave", channel="x")
        with self.refused("kind"):
            score.add_effect("buzz", "haptic")
        with self.refused("finite"):
            timeline.tracks[0].add(0, value=float("nan"))
        self.assertEqual(troupe.Take(score).sample().events[-1].time_ms, 1500)

    def test_a_launch_may_come_before_its_effect(self) -> None:
        score = ramp()
        score.timelines[0].add_track("more", "launch").add(0, effect="lift", magnitude=2)
        with self.refused('"lift"'):
            score.save("ramp.troupe")
        score.add_effect("lift", "wave", channel="y", form="steady")
        self.assertEqual(troupe.Take(score).sample()["y"].max(), 2)

    def test_it_takes_numpy_values_and_tuples(self) -> None:
        track = troupe.Score().add_timeline("a").add_track("pair", "curve", channels=("x", "y"))
        track.add(np.arange(3)[2], values=np.array([0.5, 1], np.float32))
        self.assertEqual(track.items, [{"time_ms": 2, "values": [0.5, 1]}])

    def test_a_misspelt_member_is_a_warning_at_the_callers_line(self) -> None:
        with self.assertWarnsRegex(troupe.TroupeWarning, "easing") as caught:
            ramp().timelines[0].tracks[0].add(5, value=1, easnig="step")
        self.assertEqual(caught.filename, __file__)

    def test_given_data_is_put_in_its_usual_form(self) -> None:
        self.assertEqual([each.name for each in troupe.Score({"Timelines": [{"Name": "a"}]}).timelines], ["a"])

    def test_removing(self) -> None:
        score = ramp()
        score.timelines[0].remove("rise")
        self.assertEqual([track.name for track in score.timelines[0].tracks], ["signals"])
        with self.refused('choose from "ramp"'):
            score.remove("lamp")
        score.remove("ramp")
        self.assertEqual(score.timelines, [])


class Files(Case):
    def test_every_example_keeps_its_bytes(self) -> None:
        for file in EXAMPLES.glob("*.troupe"):
            with self.subTest(file.name):
                self.assertEqual(troupe.load(file).to_bytes(), command("convert", file, "-o", "-", "--to", "troupe"))

    def test_real_clips_keep_every_value(self) -> None:
        clips = sorted(Path(os.environ.get("TROUPE_CORPUS", "none")).glob("robot/data/**/*.bin"))[:20]
        if not clips:
            self.skipTest("TROUPE_CORPUS has no clips")
        warnings.simplefilter("ignore", troupe.TroupeWarning)
        for clip in clips:
            with self.subTest(clip.name):
                expected = command("convert", clip, "-o", "-", "--to", "vector-bin")
                self.assertEqual(troupe.load(clip).to_bytes("vector-bin"), expected)

    def test_bytes_are_read_as_people_save_them(self) -> None:
        text = "// a remark\n" + ramp().to_bytes().decode()
        for data in (text.encode("utf-16"), text.replace("\n", "\r\n").encode("utf-8-sig")):
            self.assertEqual(troupe.load(bytearray(data)), ramp())

    def test_any_name_is_a_files_name(self) -> None:
        for name in ("-", "a b é.troupe", os.fsdecode(b"\xff.troupe")):
            ramp().save(name, "troupe")
            self.assertEqual(troupe.load(Path(name)), ramp())

    def test_a_bad_clip_is_an_error_unless_the_rest_is_asked_for(self) -> None:
        data = ramp().data
        data["timelines"].append({"name": "bad", "tracks": [{"name": "t", "type": "nothing"}]})
        Path("mixed.troupe").write_text(json.dumps(data, indent=1))
        with self.refused(r'^mixed.troupe: line \d+, clip "bad"'):
            troupe.load("mixed.troupe")
        with self.assertWarnsRegex(troupe.TroupeWarning, '"bad"'):
            self.assertEqual(troupe.load("mixed.troupe", partial=True), ramp())

    def test_an_error_names_its_file_and_crosses_between_processes(self) -> None:
        with self.assertRaises(troupe.TroupeError) as caught:
            troupe.load("absent.troupe")
        self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).file, "absent.troupe")

    def test_media_follow_a_score_to_another_folder(self) -> None:
        Path("song.wav").touch()
        score = ramp()
        score.timelines[0].add_track("music", "media", path=Path("song.wav"))
        score.save("deep/ramp.troupe")
        self.assertEqual(troupe.load("deep/ramp.troupe").timelines[0].track("music").data["path"], "../song.wav")

    def test_convert_returns_its_losses_and_warns_of_them(self) -> None:
        score = ramp()
        score.timelines[0].add_track("head", "move", motor="head").add(0, duration_ms=99, target=10)
        with self.assertWarns(troupe.TroupeWarning) as caught:
            lost = troupe.convert(score, "ramp.bin")
        self.assertIn(caught.warning.diagnostic, lost)  # type: ignore[attr-defined]
        self.assertTrue(any('"rise"' in loss.place for loss in lost), lost)
        self.assertEqual(json.loads(command("info", "ramp.bin", "--json"))["format"], "vector-bin")

    def test_a_score_from_an_avatar_stays_that_avatars(self) -> None:
        warnings.simplefilter("ignore", troupe.TroupeWarning)
        troupe.convert(EXAMPLES / "greeting.troupe", "ada.glb", character=EXAMPLES / "world/avatars/Ada.glb")
        score = troupe.load("ada.glb")
        self.assertNotIn("error", [finding.severity for finding in troupe.check(score, "gltf")])
        self.assertEqual(troupe.Take(score).sample().channels, troupe.Take("ada.glb").sample().channels)

    def test_a_remedy_names_keywords_and_not_flags(self) -> None:
        with self.refused("give `format`"):
            troupe.convert(ramp(), "ramp.unknown")

    def test_check_returns_errors_and_a_targets_objections(self) -> None:
        score = ramp()
        self.assertEqual(troupe.check(score), [])
        score.timelines[0].add_track("head", "move", motor="head").add(0, duration_ms=99, target=80)
        self.assertTrue(any('"head"' in finding.place for finding in troupe.check(score, "vector")))
        score.timelines[0].tracks[0].items[0]["value"] = "low"
        self.assertEqual([(each.severity, each.place[:11]) for each in troupe.check(score)], [("error", 'clip "ramp"')])
        self.assertEqual([each.severity for each in troupe.check("absent.troupe")], ["error"])
