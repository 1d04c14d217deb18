"""`doctor --speed`, on machines whose slowness is set in virtual time."""

import dataclasses
import json
from functools import partial
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from device import __version__
from device.cli.main import app
from device.config import Config, LedSettings
from device.doctor import speed
from device.doctor.finding import Finding
from device.simulator import film
from device.simulator.wires import VirtualWires
from tests.fakes.bench import Clock, only


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A Pi whose reader takes `ms` for a frame, by its height."""
    (tmp_path / "proc/device-tree").mkdir(parents=True)
    (tmp_path / "proc/device-tree/model").write_text("Raspberry Pi 4 Model B\0")
    monkeypatch.setattr(speed.time, "sleep", lambda _: None)
    monkeypatch.setattr(speed, "Jpeg", lambda height: SimpleNamespace(size=(0, height)))

    def check(config=None, ms=None, hertz=400_000, dice=20, far=None):
        config, clock = config or Config(), Clock()
        far = far or VirtualWires(config, None)

        def see(frame):
            clock.now += (ms or {}).get(frame.encoded.size[1], 10) / 1000
            return SimpleNamespace(dice=[None] * dice)

        def write(address, control, data):
            clock.now += 9 * (2 + len(data)) / hertz
            far.oled.write_i2c_block_data(address, control, data)

        monkeypatch.setattr(speed, "Watcher", lambda _: SimpleNamespace(see=see))
        wires = dataclasses.replace(far.wires, i2c_bus=SimpleNamespace(write_i2c_block_data=write))
        found = speed.check_speed(config, wires, lambda _, height: (None, [height] * 9), tmp_path, clock)
        return {finding.check: (finding.state, finding.detail) for finding in found}

    return check


def test_a_fast_box_is_told_its_figures_and_left_dark(machine):
    far = VirtualWires(Config(), None)
    found = machine(far=far)
    assert [state for state, _ in found.values()] == ["ok"] * 4
    assert found["machine"][1].startswith("Raspberry Pi 4 Model B, ")
    assert found["reader"][1] == "A 1920x1080 frame takes 10 ms as dice roll, 10 at most: 15% of a core"
    assert found["oled"][1].endswith("25 ms to send")
    assert found["leds"][1].endswith("11 ms on the line, so a change shows within 27 ms")
    assert (far.oled_light(), far.wled.switched_on) == ("off", False)


@pytest.mark.parametrize(
    ("ms", "state", "cure"),
    [
        ({1080: 70, 720: 30}, "ok", "a calibrated box asks for: 15 frames a second"),
        ({1080: 110, 720: 70}, "ok", ": 11 frames a second"),
        ({1080: 300, 720: 130}, "warn", "move the camera nearer and calibrate again"),
        ({1080: 900, 720: 500}, "fail", "judge by button"),
    ],
)
def test_a_slow_reader_is_judged_by_the_picture_that_the_box_would_ask_for(machine, ms, state, cure):
    found = machine(ms=ms)["reader"]
    assert (found[0], found[1][-len(cure) :]) == (state, cure)
    assert "camera.fps" not in found[1]


def test_doing_as_it_says_makes_all_well(machine):
    config = Config(leds=LedSettings(per_seat=30, baud=921600))
    assert {state for state, _ in machine(config).values()} == {"ok"}


def test_a_reader_that_is_quick_because_it_sees_nothing_fails(machine):
    assert machine(dice=3)["reader"][0] == "fail"


def test_a_slow_bus_and_a_long_strip_get_their_cures(machine):
    found = machine(Config(leds=LedSettings(per_seat=30)), hertz=100_000)
    assert (found["oled"][0], found["leds"][0]) == ("warn", "warn")
    assert "i2c_arm_baudrate=400000" in found["oled"][1]
    assert "leds.baud = 921600" in found["leds"][1]


def test_a_missing_display_fails_and_one_that_is_switched_off_does_not(machine):
    far = VirtualWires(Config(), None)
    far.plug("oled", False)
    states = {check: state for check, (state, _) in machine(only("oled"), far=far).items()}
    assert states == {"machine": "ok", "reader": "off", "oled": "fail", "leds": "off"}


def test_the_running_box_keeps_its_displays(machine, tmp_path):
    (tmp_path / "run/fungeon").mkdir(parents=True)
    far = VirtualWires(Config(), None)
    found = machine(far=far)
    assert "systemctl stop fungeon" in found["oled"][1]
    assert (found["leds"][0], far.wled.switched_on) == ("fail", True)


def test_the_command_reads_its_film_and_touches_no_bus_off_a_pi(tmp_path, monkeypatch):
    (config := tmp_path / "config.toml").write_text("[camera]\nwidth = 1280\nheight = 720\n")
    ticks = iter(range(10**6))
    in_virtual_time = partial(speed.check_speed, root=tmp_path, clock=lambda: next(ticks) / 100)
    monkeypatch.setattr(speed, "check_speed", in_virtual_time)
    monkeypatch.setattr(film, "film_of_rolls", partial(film.film_of_rolls, turns=1))
    result = CliRunner().invoke(app, ["doctor", "--speed", "--json", "--config", str(config)])
    states = {line["check"]: line["state"] for line in map(json.loads, result.stdout.splitlines())}
    assert (result.exit_code, states) == (0, {"machine": "ok", "reader": "ok", "oled": "off", "leds": "off"})


def test_the_report_for_people_is_plain_text_with_a_verdict(monkeypatch):
    findings = [Finding("reader", "warn", "Slow\x1b[2J")]
    monkeypatch.setattr(speed, "check_speed", lambda *_: findings)
    lines = CliRunner().invoke(app, ["doctor", "--speed"]).stdout.splitlines()
    assert lines == [
        f"fungeon-device {__version__}",
        "WARN  reader   Slow\\u001b[2J",
        "",
        "It can play, and will be quicker with those changes.",
    ]
