"""A Pi camera module, against a stand-in for rpicam-vid."""

import subprocess
import sys

import pytest

from device.config import CameraSettings
from device.drivers import camera
from device.drivers.link import Trouble
from device.drivers.pi_camera import PiCamera, rpicam_command

SMALL = CameraSettings(width=384, height=240)

# Like the real one it pads rows and chatters.
# Each byte on its input buys a frame; at the end it dies in mid-frame.
RPICAM_VID = """
import os, sys
width, height = (int(sys.argv[sys.argv.index(flag) + 1]) for flag in ("--width", "--height"))
stride = -(-width // 128) * 128
def plane(left, right, shrink):
    row = bytes([left]) * (width // shrink // 2) + bytes([right]) * (width // shrink // 2)
    return row.ljust(stride // shrink, b"\\0") * (height // shrink)
sys.stderr.write("[0:00:01] INFO Camera camera_manager.cpp\\n" * 4000)
while grey := os.read(0, 1):
    frame = plane(grey[0], 76, 1) + plane(128, 85, 2) + plane(128, 255, 2)
    for start in range(0, len(frame), 4099):
        os.write(1, frame[start : start + 4099])
os.write(1, bytes(1000))
sys.exit("ERROR: Device timeout detected")
"""


@pytest.fixture
def module():
    started = []

    def start(command, **pipes):
        pipes["stdin"] = subprocess.PIPE
        started.append(subprocess.Popen([sys.executable, "-c", RPICAM_VID, *command[1:]], **pipes))
        return started[0]

    opened = PiCamera(SMALL, "imx708", start)
    yield opened, started[0]
    opened.close()
    started[0].stdin.close()
    assert started[0].poll() is not None


def send(process, *greys):
    process.stdin.write(bytes(greys))
    process.stdin.flush()


def next_picture(opened):
    assert any(opened.grab() for _ in range(200))
    return opened.retrieve()


def test_frames_are_whole_in_colour_and_at_full_range(module):
    opened, process = module
    send(process, 245)
    pixels = next_picture(opened)
    assert pixels.shape == (240, 384, 3)
    assert (pixels[:, :190] == 245).all()  # OpenCV's own conversion would clip this to white
    assert (abs(pixels[:, 194:].astype(int) - (0, 0, 254)) <= 1).all()
    assert not opened.grab()


def test_frames_that_nobody_asks_for_are_dropped(module):
    opened, process = module
    send(process, *range(1, 31))
    process.stdin.close()
    process.wait(20)  # it could not end if its pipes were not being drained
    assert opened._newest[0] >= 29


def test_dying_in_mid_frame_gives_its_last_words_and_no_torn_picture(module):
    opened, process = module
    process.stdin.close()
    process.wait(20)
    with pytest.raises(Trouble, match="Device timeout detected"):
        next_picture(opened)


def test_a_width_that_would_be_padded_is_refused():
    with pytest.raises(Trouble, match="width of 2028"):
        PiCamera(CameraSettings(width=2028), "", None)


def test_only_module_3_is_told_to_focus_and_each_gets_its_full_view():
    three = " ".join(rpicam_command(CameraSettings(), "imx708"))
    two = " ".join(rpicam_command(CameraSettings(mains_hertz=60), "imx219"))
    assert three.endswith("10000us --mode 2304:1296:10:P --autofocus-mode manual --lens-position 2.27")
    assert two.endswith("--flicker-period 8333us --mode 1640:1232")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has modules")
def test_a_module_is_found_by_its_sensor_and_a_missing_program_names_its_package(tmp_path, monkeypatch):
    (tmp_path / "v4l-subdev2").mkdir()
    (tmp_path / "v4l-subdev2/name").write_text("imx708_wide\n")
    monkeypatch.setattr(camera, "VIDEO_NODES", tmp_path)
    monkeypatch.setattr(camera, "USB_CAMERAS", tmp_path)

    def start(command, **pipes):
        assert "--lens-position" in command
        raise FileNotFoundError(command[0])

    with pytest.raises(Trouble, match="apt install rpicam-apps-lite"):
        camera.open_camera(CameraSettings(), start)
