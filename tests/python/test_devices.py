import json
import os
import signal
import socket
import struct
import subprocess
import sys
import threading
import warnings
from unittest import mock

import numpy as np
from workshop import EXAMPLES, Case, command, python, ramp, record_voice

import troupe

GREETING = EXAMPLES / "greeting.troupe"
PATIENCE_S = 60


class Devices(Case):
    def setUp(self) -> None:
        super().setUp()
        warnings.filterwarnings("ignore", ".* frames were late")  # That depends on what else the machine is doing.
        self.receiver = self.enterContext(socket.socket(type=socket.SOCK_DGRAM))
        self.receiver.bind(("127.0.0.1", 0))
        self.receiver.settimeout(PATIENCE_S)
        self.vmc = f"vmc:{self.receiver.getsockname()[1]}"
        self.endless = troupe.Take(GREETING, loops=0)

    def assert_all_has_stopped(self) -> None:
        for thread in threading.enumerate():
            if thread is not threading.current_thread():
                thread.join(PATIENCE_S)
        self.assertEqual(threading.active_count(), 1)

    def next_opening(self) -> float:
        """The next value that VMC gives the mouth's shape "A"."""
        while True:
            _, found, rest = self.receiver.recv(2000).partition(b",sf\0A\0\0\0")
            if found:
                return float(struct.unpack(">f", rest[:4])[0])

    def test_the_list_equals_the_programs(self) -> None:
        listed = [troupe.Device(**each) for each in json.loads(command("devices", "--json"))]
        self.assertEqual(troupe.devices(), listed)
        self.assertIn("vmc", [device.name for device in listed])

    def test_the_speaker_gets_the_sound(self) -> None:
        record_voice()
        score = troupe.Score()
        score.add_timeline("say", end_ms=800).add_track("voice", "media", path="voice.wav")
        with mock.patch.dict(os.environ, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE="heard.raw"):
            troupe.Take(score, until_ms=800).play("speaker")
        self.assertGreater(np.count_nonzero(np.fromfile("heard.raw", np.int16)), 1000)

    def test_it_plays_in_the_background_until_it_is_stopped(self) -> None:
        with self.endless.start(self.vmc) as playback:
            self.assertIn(b"/VMC/Ext/", self.receiver.recv(2000))
            self.assertFalse(playback.wait(timeout_ms=1))
            self.assertTrue(playback.is_playing)
        self.assertFalse(playback.is_playing)
        self.assert_all_has_stopped()

    def test_ctrl_c_stops_the_devices(self) -> None:
        def interrupt_once_playing() -> None:
            for _ in range(100):
                self.receiver.recv(2000)
            os.kill(os.getpid(), signal.SIGINT)

        with self.assertRaises(KeyboardInterrupt):
            threading.Thread(target=interrupt_once_playing).start()
            self.endless.play(self.vmc)
        self.assert_all_has_stopped()

    def test_a_signal_puts_the_devices_at_rest_and_then_has_its_usual_effect(self) -> None:
        score = troupe.Score()
        mouth = score.add_timeline("gape").add_track("mouth", "curve", channel="viseme.aa")
        for time_ms in (0, 600_000):
            mouth.add(time_ms, value=1)
        score.save("gape.troupe")
        script = f"import troupe; troupe.Take('gape.troupe').play({self.vmc!r})"
        for sent in (signal.SIGTERM, signal.SIGHUP, signal.SIGTSTP):
            # The system drops Ctrl-Z in a group that no shell could resume, as the tests' own may be.
            child = self.enterContext(subprocess.Popen([sys.executable, "-c", script], process_group=0))
            self.addCleanup(child.kill)
            while self.next_opening() == 0:
                pass
            child.send_signal(sent)
            while self.next_opening() > 0:
                pass
            if sent == signal.SIGTSTP:
                self.assertTrue(os.WIFSTOPPED(os.waitpid(child.pid, os.WUNTRACED)[1]))
                child.send_signal(signal.SIGCONT)
            self.assertEqual(child.wait(PATIENCE_S), 0 if sent == signal.SIGTSTP else -sent)

    def test_pythons_exit_stops_the_devices(self) -> None:
        script = f"""if True:
            import atexit, troupe
            atexit.register(lambda: print(playback.is_playing))
            playback = troupe.Take({str(GREETING)!r}, loops=0).start({self.vmc!r})"""
        self.assertEqual(python("-c", script), "False\n")

    def test_a_device_that_cannot_be_opened_raises_at_once(self) -> None:
        with self.refused('did you mean "speaker"'):
            troupe.Take(ramp()).start("speakr")
        with self.refused("name a device with `devices`"):
            troupe.Take(ramp()).play()
