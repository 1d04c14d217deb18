"""The OLED, checked from the bytes on the bus."""

import errno
import gc
import subprocess
import sys
import tracemalloc
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest
import smbus2

from device.config import Config, load_config
from device.drivers.fault_screen import fault_view, show_fault
from device.drivers.spi_bus import open_spi
from device.ports import Picture
from device.present.oled import draw, overflow
from device.simulator.wires import VirtualWires
from device.simulator.wires_oled import VirtualOled
from game.refusal import Refusal
from tests.fakes.bench import Bench, noise, only

DRIVERS = ("ssd1306", "sh1106", "ssd1309")


def showing(picture, rewire=None, **settings):
    bench = Bench(only("oled", oled=settings), rewire)
    bench.parts.oled.put(picture)
    bench.run(0.1)
    return bench


@pytest.mark.parametrize("driver", DRIVERS)
def test_every_pixel_reaches_the_glass(driver):
    assert showing(noise(1), driver=driver).far.oled_pixels() == noise(1).image.tobytes()


def test_a_panel_mounted_upside_down_is_sent_a_turned_picture():
    bench = showing(noise(1), upside_down=True)
    assert bench.far.oled.pixels() == noise(1).image.rotate(180).tobytes()
    assert bench.far.oled_pixels() == noise(1).image.tobytes()


@pytest.mark.parametrize("driver", DRIVERS)
def test_only_its_own_driver_is_legible_on_an_sh1106(driver):
    panel = VirtualOled("sh1106", 0x3C)
    showing(noise(1), lambda bench: {"i2c_bus": panel}, driver=driver)
    assert panel.light == "bright"
    assert (panel.pixels() == noise(1).image.tobytes()) == (driver == "sh1106")


@pytest.mark.parametrize("brightness", [0, 0.8, 1])
def test_it_dims_sleeps_wakes_and_is_dark_on_exit(brightness):
    bench = showing(noise(1), brightness=brightness)
    for light in ("dim", "off", "bright"):
        bench.parts.oled.put(noise(1, light))
        bench.run(10)
        assert bench.far.oled_light() == light
    bench.close()
    assert (bench.far.oled_light(), bench.far.oled_pixels()) == ("off", bytes(1024))


@pytest.mark.parametrize("driver", DRIVERS)
def test_a_power_blip_that_raises_nothing_is_mended(driver):
    bench = showing(noise(1), driver=driver)
    bench.far.oled.lose_power()
    bench.run(2.1)
    assert bench.far.oled_pixels() == noise(1).image.tobytes()
    assert bench.story("oled") == [True]


class CountingOled(VirtualOled):
    """Notes each page whose last column is written, and then calls `meanwhile`."""

    def __init__(self, chip="ssd1306"):
        super().__init__(chip, 0x3C)
        self.pages, self.bytes, self.meanwhile = [], 0, lambda: None

    def _store(self, data):
        for value in data:
            page = self._page
            super()._store([value])
            if self._column >= 128 and (self._column == 130 or not self._paged):
                self.pages.append(page)
                self.meanwhile()
        self.bytes += len(data)


def with_dots(picture, *rows):
    image = picture.image.copy()
    for row in rows:
        image.putpixel((127, row), not image.getpixel((127, row)))
    return Picture(image)


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize(("rows", "pages"), [((0,), [0]), ((7, 8), [0, 1]), ((20, 63), [2, 7])])
def test_only_the_pages_that_changed_are_sent(driver, rows, pages):
    panel = CountingOled(driver)
    bench = showing(noise(1), lambda bench: {"i2c_bus": panel}, driver=driver)
    panel.pages.clear()
    bench.parts.oled.put(picture := with_dots(noise(1), *rows))
    bench.run(0.1)
    assert (panel.pages, panel.pixels()) == (pages, picture.image.tobytes())


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("columns", [(0,), (13, 14), (15, 100)])
def test_only_the_columns_that_changed_are_sent(driver, columns):
    panel = CountingOled(driver)
    bench = showing(noise(1), lambda bench: {"i2c_bus": panel}, driver=driver)
    image, before = noise(1).image.copy(), panel.bytes
    for column in columns:
        image.putpixel((column, 30), not image.getpixel((column, 30)))
    bench.parts.oled.put(Picture(image))
    bench.run(0.1)
    assert (panel.bytes - before, panel.pixels()) == (columns[-1] - columns[0] + 1, image.tobytes())


@pytest.mark.parametrize("driver", DRIVERS)
def test_changes_in_any_places_reach_the_glass(driver):
    bench, chance, image = showing(noise(1), driver=driver), Random(0), noise(1).image
    for _ in range(60):
        image = image.copy()
        for _ in range(chance.randint(1, 4)):
            place = chance.randrange(128), chance.randrange(64)
            image.putpixel(place, not image.getpixel(place))
        bench.parts.oled.put(Picture(image))
        bench.run(0.1)
        assert bench.far.oled_pixels() == image.tobytes()


def test_a_new_picture_goes_ahead_of_the_pages_that_are_only_being_repeated():
    panel = CountingOled()
    bench = showing(noise(1), lambda bench: {"i2c_bus": panel})
    picture = with_dots(noise(1), 50)
    panel.pages, panel.meanwhile = [], lambda: bench.parts.oled.put(picture)
    bench.run(2)
    assert (panel.pages[:2], sorted(panel.pages)) == ([0, 6], [0, 1, 2, 3, 4, 5, 6, 6, 7])
    assert panel.pixels() == picture.image.tobytes()


def test_pictures_that_come_faster_than_the_bus_leave_no_page_behind():
    panel = CountingOled()
    bench = showing(noise(0), lambda bench: {"i2c_bus": panel})
    panel.pages, panel.meanwhile = [], lambda: bench.parts.oled.put(noise(min(len(panel.pages), 16) + 1))
    bench.parts.oled.put(noise(1))
    bench.run(0.1)
    assert panel.pages[:16] == [*range(8), *range(8)]
    assert panel.pixels() == noise(17).image.tobytes()


def test_a_picture_that_was_left_unfinished_for_one_just_like_it_is_finished():
    panel = CountingOled()
    bench = showing(noise(0), lambda bench: {"i2c_bus": panel})
    panel.meanwhile = lambda: bench.parts.oled.put(noise(1))
    bench.parts.oled.put(noise(1))
    bench.run(0.1)
    assert panel.pixels() == noise(1).image.tobytes()


def test_setting_up_again_never_blinks():
    seen = []
    panel = VirtualOled("ssd1306", 0x3C, lambda: seen.append(panel.light))
    showing(noise(1), lambda bench: {"i2c_bus": panel}).run(30)
    assert seen == ["bright"]


def test_the_reset_pin_is_pulsed_before_the_first_byte_of_each_opening():
    bench = Bench(only("oled", oled={"driver": "ssd1309", "reset": 25}))
    pin, levels = bench.far.pins.pin(25), []
    write = pin._set_state

    def write_and_note(level):
        write(level)
        levels.append((level, bench.far.oled_light()))

    pin._set_state = write_and_note
    bench.parts.oled.put(noise(1))
    bench.run(1.5)
    bench.far.plug("oled", False)
    bench.run(1)
    bench.far.plug("oled", True)
    bench.run(2)
    assert levels == [(False, "off"), (True, "off")] * 2
    assert bench.far.pins.is_high(25)
    assert bench.far.oled_light() == "bright"


def test_a_loose_wire_leaks_nothing():
    bench = showing(noise(1))

    def wiggle(times):
        for present in (False, True) * times:
            bench.far.plug("oled", present)
            bench.run(2.1)
        bench.events.clear()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    before, after = wiggle(1), wiggle(10)
    tracemalloc.stop()
    assert after - before < 100_000  # one of luma's constructors alone would keep 330 kB


def test_the_pis_own_bus_gets_half_a_picture_in_one_transfer_and_is_closed(monkeypatch):
    panel, sizes, closed = VirtualOled("ssd1306", 0x3C), [], []

    class Bus:
        write_i2c_block_data = staticmethod(panel.write_i2c_block_data)

        def __init__(self, number):
            self.close = lambda: closed.append(number)

        def i2c_rdwr(self, message):
            control, *data = bytes(message)
            sizes.append(len(data))
            panel.write_i2c_block_data(message.addr, control, data)

    monkeypatch.setattr(smbus2, "SMBus", Bus)
    bench = showing(noise(1), lambda bench: {"i2c_bus": None})
    assert (sizes, panel.pixels()) == ([512] * 2, noise(1).image.tobytes())
    bench.close()
    assert closed == [1]


@pytest.mark.parametrize(("number", "cure"), [(errno.ENOENT, "do_i2c"), (errno.EACCES, "group i2c")])
def test_a_missing_or_forbidden_bus_names_its_cure(monkeypatch, number, cure):
    def refuse(bus):
        raise OSError(number, "no")

    monkeypatch.setattr(smbus2, "SMBus", refuse)
    assert cure in showing(noise(1), lambda bench: {"i2c_bus": None}).health("oled")[0].detail


def test_a_panel_is_found_at_the_other_address():
    panel = VirtualOled("ssd1306", 0x3D)
    bench = showing(noise(1), lambda bench: {"i2c_bus": panel})
    assert (bench.story("oled"), panel.pixels()) == ([True], noise(1).image.tobytes())


ON_SPI = {"driver": "ssd1309", "wiring": "spi", "reset": 25}


def test_on_spi_every_pixel_arrives_and_comes_back_after_a_power_blip():
    bench = showing(noise(1), lambda bench: {"i2c_bus": object()}, **ON_SPI)
    assert bench.far.oled_pixels() == noise(1).image.tobytes()
    assert bench.far.pins.is_high(25)
    bench.far.oled.lose_power()
    bench.run(2.1)
    assert bench.far.oled_pixels() == noise(1).image.tobytes()
    bench.close()
    assert bench.far.oled_light() == "off"


def test_the_starters_settings_drive_its_panel_on_spi_or_an_earlier_boxs_on_i2c():
    starter = Config(oled=load_config(Path(__file__).parents[3] / "hardware/starter.toml").oled)
    for on_spi in (True, False):
        bench = Bench(starter)
        bench.far.oled.on_spi = on_spi
        bench.parts.oled.put(noise(1))
        bench.run(0.1)
        assert bench.far.oled_pixels() == noise(1).image.tobytes()
    bench.far.plug("oled", False)
    bench.run(5)
    assert bench.story("oled") == [True, False]


@pytest.mark.parametrize(
    ("error", "cure"), [(FileNotFoundError, "SPI is switched off"), (PermissionError, "group spi")]
)
def test_a_missing_or_forbidden_spi_bus_names_its_cure(monkeypatch, error, cure):
    monkeypatch.setitem(sys.modules, "spidev", Mock(SpiDev=lambda: Mock(open=Mock(side_effect=error))))
    bench = showing(noise(1), lambda bench: {"open_spi": open_spi}, **ON_SPI)
    assert cure in bench.health("oled")[0].detail


def test_it_needs_no_rpi_gpio():
    script = """
import sys
sys.modules.update(dict.fromkeys(["RPi", "RPi.GPIO", "spidev"]))
from device.config import Config
from device.drivers.fault_screen import show_fault
from device.simulator.wires import VirtualWires
far = VirtualWires(Config(), None)
show_fault("Anything", wires=far.wires)
print(far.oled_light())
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "dim\n"


@pytest.mark.parametrize(
    "slip", ["[leds]\nbrightnes = 1", "[buttons]\nhost = 5", "[web]\nlan = True", "[buttons]\npins = [5, 31]"]
)
def test_a_broken_config_is_shown_whole_with_the_driver_that_it_names(tmp_path, slip):
    path = tmp_path / "config.toml"
    path.write_text(f'[oled]\ndriver = "sh1106"\naddress = 0x3D\n{slip}\n')
    with pytest.raises(Refusal) as refused:
        load_config(path)
    far = VirtualWires(only("oled", oled={"driver": "sh1106", "address": 0x3D}), None)
    show_fault(str(refused.value), path, far.wires)
    view = fault_view(str(refused.value))
    assert view.title == "config.toml line 5"
    assert not overflow(view)
    assert far.oled_pixels() == draw(view).tobytes()


def test_showing_a_fault_without_a_panel_is_harmless(tmp_path):
    far = VirtualWires(Config(), None)
    far.plug("oled", False)
    show_fault("Anything", tmp_path / "missing.toml", far.wires)
    assert far.oled_light() == "off"
