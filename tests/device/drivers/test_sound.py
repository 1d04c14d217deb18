"""Cues on the buzzer, and cues and speech through aplay."""

import os
import select
import shutil
import subprocess

import numpy as np
import pytest

from device.drivers.link import Link, at_once
from device.drivers.sound import SoundQueue
from device.drivers.speaker import RATE
from device.ports import Note, Sound
from tests.fakes.bench import Bench, Clock, Schedule, only
from tests.fakes.ports import FakeSpeaker


def cue(*hertz, ms=100, volume=1.0):
    return Sound(tuple(Note(each, ms) for each in hertz), volume=volume)


def listen(*sounds, steps=6):
    """The buzzer's pitch and duty in the middle of each tenth of a second."""
    bench, heard = Bench(only("sound")), []
    for sound in sounds:
        bench.parts.sound.put(sound)
    for step in range(steps):
        bench.run(0.1 if step else 0.05)
        heard.append((bench.far.pins.pin(13).frequency, bench.far.pins.pin(13).state))
    return heard


def pitches(*sounds):
    return [hertz for hertz, _ in listen(*sounds)]


def test_cues_play_in_turn_with_their_rests():
    assert pitches(cue(110, 0, 3520), cue(20_000)) == [110, None, 3520, 10_000, None, None]


def test_a_cue_waits_only_briefly_for_a_long_one():
    assert pitches(cue(440, ms=5000), cue(880)) == [440, 440, 440, 440, 880, None]


@pytest.mark.parametrize(("volume", "duty"), [(1, 0.5), (0.5, 0.125), (0.05, 0.01), (0, 0)])
def test_volume_is_the_buzzers_duty_and_it_rests_low(volume, duty):
    assert [level for _, level in listen(cue(440, volume=volume), steps=2)] == [duty, 0]


def queued():
    clock, speaker = Clock(), FakeSpeaker()
    queue = SoundQueue(Link("sound", lambda: at_once(lambda: speaker), lambda health: None), clock)
    return queue, Schedule([queue], clock), speaker


def test_mashing_builds_no_backlog():
    queue, schedule, speaker = queued()
    for hertz in range(100, 200):
        queue.put(cue(hertz))
    schedule.run(60)
    assert speaker.given == [cue(196), cue(197), cue(198), cue(199)]


def test_speech_does_not_wait_for_cues_and_mute_cuts_it_off():
    queue, schedule, speaker = queued()
    for sound in (cue(440, ms=5000), Sound(speech="Roll"), Sound(speech="More", volume=0)):
        queue.put(sound)
        schedule.run(0.01)
    assert [sound.speech for sound in speaker.given] == [None, "Roll", ""]


def test_what_was_missed_while_the_speaker_was_away_is_not_played_late():
    queue, schedule, speaker = queued()
    queue.put(Sound((Note(440, 50),), "Roll"))
    schedule.clock.now = 10
    schedule.run(1)
    assert speaker.given == []


class Programs:
    """aplay is a pipe that the test reads. espeak-ng is `speech`: a file of samples, the real one or none."""

    def __init__(self, speech):
        self.speech, self.started, self.players = speech, [], []

    def __call__(self, command, **pipes):
        if command[0] == "aplay":
            process = subprocess.Popen(["sleep", "600"], **pipes)
            process.stdin.close()
            self.card, into = os.pipe()
            process.stdin = os.fdopen(into, "wb")
            self.players.append(process)
            return process
        if self.speech is None:
            raise FileNotFoundError(command[0])
        process = subprocess.Popen(command if self.speech == "real" else ["cat", self.speech], **pipes)
        self.started.append((command, process))
        return process

    def hear(self, bench, seconds):
        raw = b""
        for _ in range(round(seconds / 0.1)):
            bench.run(0)
            for _, process in self.started:  # in virtual time, a real program must be waited for
                if not process.stdout.closed:
                    select.select([process.stdout], [], [], 20)
            bench.run(0.1)
            raw += os.read(self.card, 1 << 16) if select.select([self.card], [], [], 0)[0] else b""
        return np.frombuffer(raw, "<i2")


@pytest.fixture
def speaker(tmp_path):
    benches = []
    drone = tmp_path / "drone.wav"
    drone.write_bytes(b"\x7f" * 44 + np.full(RATE * 20, 1000, "<i2").tobytes())

    def plug_in(espeak=drone, **settings):
        programs = Programs(espeak)
        bench = Bench(only("sound", sound={"output": "speaker"} | settings), lambda _: {"start": programs})
        benches.append(bench)
        programs.hear(bench, 1)
        return bench, programs

    yield plug_in
    for bench in benches:
        bench.close()


def test_a_cue_reaches_the_speaker_at_its_pitch_length_and_volume(speaker):
    bench, programs = speaker()
    bench.parts.sound.put(cue(1000, ms=500, volume=0.5))
    samples = programs.hear(bench, 1)
    assert np.fft.rfftfreq(len(samples), 1 / RATE)[abs(np.fft.rfft(samples)).argmax()] == pytest.approx(
        1000, abs=2
    )
    assert np.ptp(samples.nonzero()) / RATE == pytest.approx(0.5, abs=0.005)
    assert samples.max() == pytest.approx(6000, abs=20)
    assert not samples[-RATE // 10 :].any()


def test_cues_are_mixed_over_speech_and_undo_cuts_the_speech_off(speaker):
    bench, programs = speaker()
    bench.parts.sound.put(Sound(speech="--help; rm -rf", volume=0.5))
    assert set(programs.hear(bench, 0.5)) - {0} == {500}
    bench.parts.sound.put(cue(1000, ms=300))
    mixed = programs.hear(bench, 0.5)
    assert (mixed.max(), mixed.mean()) == (pytest.approx(12_500, abs=20), pytest.approx(500, abs=5))
    bench.parts.sound.put(Sound(speech=""))
    assert not programs.hear(bench, 1).any()
    command, process = programs.started[0]
    assert process.poll() is not None
    assert "help" not in " ".join(command)


@pytest.mark.parametrize("how", [{"espeak": None}, {"speech": False}], ids=["not installed", "switched off"])
def test_without_speech_cues_still_play(speaker, how):
    bench, programs = speaker(**how)
    bench.parts.sound.put(Sound((Note(440, 100),), "Roll"))
    assert programs.hear(bench, 1).any()
    assert (bench.story("sound"), programs.started) == ([True], [])


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")
def test_the_real_espeak_is_heard_and_speaks_at_the_mixers_rate(speaker):
    bench, programs = speaker("real")
    bench.parts.sound.put(Sound(speech="Everyone rolls five sixes, naïvely."))
    assert programs.hear(bench, 1).std() > 300
    header = subprocess.run(programs.started[0][0], input=b"Hi", capture_output=True).stdout
    assert (int.from_bytes(header[24:28], "little"), header[36:40]) == (RATE, b"data")


def test_a_speaker_that_is_unplugged_in_silence_is_noticed_and_comes_back(speaker):
    bench, programs = speaker()
    assert len(programs.hear(bench, 3)) > 0  # aplay is given silence to stumble on
    programs.players[0].kill()
    programs.players[0].wait()
    bench.run(5)
    assert bench.story("sound") == [True, False, True]


def test_a_player_that_stops_reading_is_lost_and_never_waited_for(speaker):
    bench, _ = speaker()
    bench.parts.sound.put(cue(440, ms=5000))
    bench.run(4)
    assert bench.story("sound")[:2] == [True, False]


@pytest.mark.skipif(not shutil.which("aplay"), reason="aplay is not installed")
@pytest.mark.parametrize(("device", "status"), [("null", 0), ("plughw:CARD=NoSuchCard", 1)])
def test_the_real_aplay_takes_our_options_and_its_complaint_is_passed_on(device, status):
    def start(command, **pipes):
        assert subprocess.run(command, input=bytes(8000), capture_output=True).returncode == status
        process = subprocess.Popen(command, **pipes)
        assert not status or process.wait(20)
        return process

    bench = Bench(only("sound", sound={"output": "speaker", "device": device}), lambda _: {"start": start})
    bench.run(0.5)
    bench.close()
    assert bench.story("sound") == [not status]
    assert not status or "audio open error" in bench.health("sound")[0].detail
