"""The wiring picture says what config.toml says."""

from pathlib import Path
from xml.etree import ElementTree

from device.config import load_config, pins_in_use
from device.simulator.wires_pins import VirtualPins

ROOT = Path(__file__).parents[2]
BOARD_NAMES = {"3.3 V": "3V3", "5 V": "5V", "ground": "GND"}


def drawn_wires():
    """Each wire's place on the header, its signal and its job, as they are written in the picture."""
    picture = ElementTree.parse(ROOT / "docs/images/wiring.svg")
    return [
        [text.text for text in wire.findall("{*}text")] for wire in picture.findall("{*}g[@class='wire']")
    ]


def test_its_pins_are_those_of_the_settings():
    wanted = {job: f"GPIO {pin}" for _, job, pin in pins_in_use(load_config(ROOT / "config.toml"))}
    fixed = {"OLED SDA": "GPIO 2", "OLED SCL": "GPIO 3", "OLED reset": "GPIO 25"}
    assert {job: signal for _, signal, job in drawn_wires() if "GPIO" in signal} == wanted | fixed


def test_each_signal_is_at_its_true_place_on_the_header():
    header = VirtualPins().board_info.headers["J8"].pins
    assert len(drawn_wires()) == 20
    for place, signal, _ in drawn_wires():
        assert header[int(place)].name == BOARD_NAMES.get(signal, signal.replace(" ", ""))
