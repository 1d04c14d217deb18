"""The USB camera, and the worker that pumps any camera's frames."""

import os
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from device.config import CameraSettings
from device.drivers import camera, frames, usb_camera
from device.drivers.camera import CameraChoice, open_camera
from device.drivers.encodings import Bgr, Jpeg
from device.drivers.exposure import ExposureLock
from device.drivers.frames import FramePump
from device.drivers.link import Trouble
from device.simulator.drawing import DrawnDie, draw_tray
from tests.fakes.bench import Bench, Clock, only
from tests.fakes.capture import MJPG, FakeCapture

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="V4L2 is Linux's")


def no_program(command, **pipes):
    raise FileNotFoundError(command[0])


@pytest.fixture
def node(tmp_path, monkeypatch):
    monkeypatch.setattr(camera, "USB_CAMERAS", tmp_path)
    monkeypatch.setattr(camera, "VIDEO_NODES", tmp_path)
    for index in (1, 0):
        (node := tmp_path / f"usb-Webcam-video-index{index}").touch()
    return node


@pytest.fixture
def webcam(node, monkeypatch):
    def plug_in(start=no_program, **settings):
        def rewire(bench):
            bench.capture = FakeCapture(bench.clock)
            monkeypatch.setattr(cv2, "VideoCapture", bench.capture)
            return {"open_camera": lambda how: open_camera(how, start, bench.clock)}

        return Bench(only("camera", camera={"width": 320, "height": 240} | settings), rewire)

    return plug_in


def level(frame):
    return frame.pixels[99, 99, 0]


def test_mjpg_is_asked_for_first_so_size_and_rate_are_not_clamped(webcam, node):
    bench = webcam(width=1920, height=1080)
    bench.run(0.5)
    assert bench.capture.opened == [(str(node), cv2.CAP_V4L2)]
    assert (bench.frames[0].pixels.shape, bench.capture.fps) == ((720, 1280, 3), 30)


@pytest.mark.parametrize("wanted", [True, False])
def test_no_frame_shows_an_earlier_roll(webcam, wanted):
    bench = webcam(lock=False)
    bench.parts.frames_wanted.put(wanted)
    for roll in range(110, 120):
        bench.run(1.03)
        bench.capture.show(roll)
        rolled_at = bench.clock.now
        bench.run(1.3)
        assert {level(frame) for frame in bench.frames if frame.at > rolled_at} == {roll}


@pytest.mark.parametrize(("wanted", "least", "most"), [(True, 140, 151), (False, 9, 11)])
def test_frames_are_decoded_only_as_often_as_they_are_wanted(webcam, wanted, least, most):
    bench = webcam()
    bench.parts.frames_wanted.put(wanted)
    bench.run(10)
    assert least <= len(bench.frames) <= most


def test_a_pump_that_always_wakes_a_little_late_misses_no_frame(webcam):
    bench = webcam()
    pump, poll = bench.parts.frames_wanted, bench.parts.frames_wanted.poll
    pump.put(True)
    pump.poll = lambda now: poll(now) + 0.004
    bench.run(10)
    assert len(bench.frames) >= 148


@pytest.mark.parametrize("wanted", [True, False])
@pytest.mark.parametrize("behaviour", ["freezes", "fails"])
def test_a_camera_that_still_seems_open_is_lost_once_and_comes_back(webcam, behaviour, wanted):
    bench = webcam()
    bench.parts.frames_wanted.put(wanted)
    bench.run(2)
    bench.capture.behaviour = behaviour
    bench.run(4)
    assert bench.story("camera") == [True, False]
    bench.run(15)
    bench.capture.behaviour = "works"
    bench.run(5)
    assert bench.story("camera") == [True, False, True]


def test_frames_come_as_the_cameras_own_jpeg_and_name_their_camera(webcam, node):
    bench = webcam()
    bench.run(1)
    frame = bench.frames[0]
    assert (type(frame.encoded), frame.source) == (Jpeg, str(node))
    assert (frame.encoded.decode(8).shape, frame.pixels.shape) == ((30, 40, 3), (240, 320, 3))


@pytest.mark.parametrize("wanted", [True, False])
def test_a_few_broken_frames_are_skipped_but_a_stream_of_them_is_a_fault(webcam, wanted):
    bench = webcam(lock=False)
    bench.parts.frames_wanted.put(wanted)
    bench.run(2)
    bench.capture.broken = 3
    bench.run(4)
    assert (bench.capture.broken, bench.story("camera")) == (0, [True])
    assert {level(frame) for frame in bench.frames} == {100}
    bench.capture.broken = 10_000
    bench.run(5)
    assert bench.story("camera") == [True, False]
    assert "broken pictures" in bench.health("camera")[-1].detail


def test_a_jpeg_that_lost_a_packet_is_decoded_without_a_word_in_the_journal(capfd):
    jpeg = cv2.imencode(".jpg", draw_tray([]))[1].tobytes()
    assert Jpeg(jpeg[:20_000] + jpeg[23_060:]).decode(2).shape == (480, 640, 3)
    assert capfd.readouterr().err == ""


def test_jpegs_of_two_sizes_in_turn_each_have_their_own():
    large, small = (cv2.imencode(".jpg", draw_tray([])[::step, ::step])[1].tobytes() for step in (1, 2))
    sizes = [Jpeg(data).size for data in (large, large, small, large)]
    assert sizes == [(1280, 960), (1280, 960), (640, 480), (1280, 960)]


def test_a_focus_that_keeps_hunting_is_locked_where_it_was_sharpest():
    clock, tray = Clock(), draw_tray([DrawnDie("red", 5, 100 * n, 80 * n) for n in range(2, 10)])[::2, ::2]
    capture = FakeCapture(clock)
    lock = ExposureLock(capture, 50)
    for now in range(0, 12_000, 200):
        if capture.get(cv2.CAP_PROP_AUTOFOCUS) == 1:
            capture.set(cv2.CAP_PROP_FOCUS, 30 + (0, 0, 0, 2, 4, 2)[now // 200 % 6])
        blur = 0.3 + capture.get(cv2.CAP_PROP_FOCUS) - 30
        lock.see(Bgr(cv2.GaussianBlur(tray, (0, 0), blur)), now / 1000)
    assert (capture.get(cv2.CAP_PROP_AUTOFOCUS), capture.get(cv2.CAP_PROP_FOCUS)) == (0, 30)


def test_a_covered_lens_is_not_a_frozen_camera(webcam):
    bench = webcam()
    bench.capture.level, bench.capture.behaviour = 0, "freezes"
    bench.run(10)
    assert bench.story("camera") == [True]


@pytest.mark.parametrize("on_a_pi", [True, False])
def test_a_camera_with_no_picture_suggests_rpicam_only_on_a_pi(webcam, monkeypatch, on_a_pi):
    monkeypatch.setattr(frames, "on_a_pi", lambda: on_a_pi)
    bench = webcam()
    bench.capture.behaviour = "never reads"
    bench.run(6)
    assert ('camera.source = "rpicam"' in bench.health("camera")[0].detail) == on_a_pi


def switches(capture):
    return [
        capture.get(each)
        for each in (cv2.CAP_PROP_AUTO_EXPOSURE, cv2.CAP_PROP_AUTO_WB, cv2.CAP_PROP_AUTOFOCUS)
    ]


@pytest.mark.parametrize(("hertz", "exposure", "menu"), [(50, 200, 1), (60, 250, 2)])
def test_once_settled_it_is_locked_to_whole_flickers_of_the_mains(webcam, hertz, exposure, menu):
    commands = []
    bench = webcam(
        lambda command, **pipes: commands.append(command) or subprocess.Popen(["true"]), mains_hertz=hertz
    )
    for brightening in (40, 60, 80, 100):
        bench.capture.show(brightening)
        bench.run(1.2)
        assert switches(bench.capture) == [3, 1, 1]
    bench.run(6)
    assert (switches(bench.capture), bench.capture.get(cv2.CAP_PROP_EXPOSURE)) == ([1, 0, 0], exposure)
    assert commands[0][2] == f"--set-ctrl=power_line_frequency={menu}"


def test_a_lock_that_darkens_the_picture_is_undone(webcam):
    bench = webcam()
    bench.capture.true_exposure = 600
    bench.run(20)
    assert min(map(level, bench.frames)) < 50
    assert (switches(bench.capture), level(bench.frames[-1])) == ([3, 1, 1], 100)


def test_hands_keep_the_lock_but_new_light_renews_it(webcam):
    bench = webcam()
    bench.run(8)
    for shade, seconds, exposure_mode in ((30, 4, 1), (100, 2, 1), (30, 7.5, 3), (30, 5, 1)):
        bench.capture.show(shade)
        bench.run(seconds)
        assert switches(bench.capture)[0] == exposure_mode


@pytest.mark.parametrize("source", ["0", 0, "auto"])
@pytest.mark.parametrize(("system", "backend"), [("darwin", cv2.CAP_AVFOUNDATION), ("win32", cv2.CAP_DSHOW)])
def test_a_laptops_camera_is_opened_by_number_and_left_automatic(monkeypatch, source, system, backend):
    capture = FakeCapture(Clock())
    monkeypatch.setattr(cv2, "VideoCapture", capture)
    monkeypatch.setattr(sys, "platform", system)
    open_camera(CameraSettings(source=source), no_program)
    assert (capture.opened, switches(capture)) == ([(0, backend)], [-1, -1, -1])
    assert capture.format == MJPG


def test_a_missing_or_forbidden_camera_names_its_cure(node, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(Trouble, match="group video"):
        patch.setattr(usb_camera.os, "access", lambda *_: False)
        open_camera(CameraSettings(), no_program)
    with pytest.raises(Trouble, match="cannot be opened"):
        open_camera(CameraSettings(), no_program)  # the real OpenCV, given a plain file
    node.unlink()
    with pytest.raises(Trouble, match="No camera is plugged in"):
        open_camera(CameraSettings(), no_program)
    with pytest.raises(Trouble, match="no camera at /dev/video987"):
        open_camera(CameraSettings(source="987"), no_program)


def test_opencv_adds_no_warning_to_the_journal_when_a_camera_will_not_open(node):
    script = f"""
from device.cli import main
def try_the_camera(**_):
    from device.config import CameraSettings
    from device.drivers.camera import open_camera
    open_camera(CameraSettings(source={str(node)!r}))
main.app = try_the_camera
main.main()"""
    environment = {name: value for name, value in os.environ.items() if name != "OPENCV_LOG_LEVEL"}
    said = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert "cannot be opened" in said.stderr
    assert "WARN" not in said.stderr


def test_a_drawn_tray_may_repeat_itself_and_a_photo_may_be_fresh():
    bench = Bench(only("camera"))
    bench.run(10)
    bench.camera.fresh = True
    bench.run(1)
    assert bench.story("camera") == [True]
    assert [frame.fresh for frame in bench.frames[-2:]] == [False, True]


def test_a_camera_that_falls_silent_is_lost():
    bench = Bench(only("camera"))
    bench.run(1)
    bench.camera.silent = True
    bench.run(2.5)
    assert bench.story("camera") == [True, False]


def test_nothing_imports_picamera2():
    sources = Path(camera.__file__).parents[1].rglob("*.py")
    assert not [path for path in sources if "picamera2" in path.read_text().lower()]


def test_another_camera_stands_in_only_while_the_calibrated_one_is_away(node, monkeypatch):
    clock, frames, room = Clock(), [], node.with_name("usb-Room-video-index0")
    monkeypatch.setattr(cv2, "VideoCapture", FakeCapture(clock))
    room.touch()
    settings = CameraSettings(width=64, height=48)
    choice = CameraChoice(settings, lambda how: open_camera(how, no_program, clock), lambda: str(node))

    def watched():
        pump = FramePump(choice.open, 15, print, frames.append, clock, choice.outranked)
        while True:
            for _ in range(6):
                clock.now += pump.poll(clock.now) + 0.3
            yield frames[-1].source

    assert next(watched()) == str(node)
    node.unlink()
    assert next(sources := watched()) == str(room)
    node.touch()
    assert next(sources) == str(node)
