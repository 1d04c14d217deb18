"""The OLED panel. luma.oled sets the chip up, and only the parts that have changed are sent."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from device.drivers.buttons import claim_pin
from device.drivers.link import Opening
from device.drivers.oled_lines import OledLine, SpiLine, WiringChoice
from device.ports import Oled, Picture

if TYPE_CHECKING:
    from PIL.Image import Image

    from device.config import Config, OledSettings
    from device.drivers.wires import Wires

SET_UP_SECONDS = 2.0  # after a power blip the chip takes writes but stays dark, so it is set up this often
EARLY_SECONDS = 0.1  # the worker may come this much before the set-up is due
RESET_SECONDS = 0.01  # the datasheets ask for 3 microseconds
DISPLAY_OFF = 0xAE
DISPLAY_ON = 0xAF
CONTRAST = 0x81
DIM_CONTRAST = 1  # some panels are black at 0
LEAST_BRIGHT_CONTRAST = 16

COLUMNS = 128
PAGES = 8  # a page is eight rows of pixels
WHOLE = range(COLUMNS)
# After each transfer, this thread waits its turn for Python's lock, which on a busy Pi takes longer than
# sending a page. So the changes in this many pages go together. An SH1106 can only take one page at a time.
BAND_PAGES = 4
COLUMN_RANGE = 0x21
PAGE_RANGE = 0x22
SH1106_PAGE = 0xB0
SH1106_HIGH_COLUMN = 0x10
SH1106_MARGIN = 2  # it has 132 columns, and shows them from the third


class _Recorder:
    """Stands in for the bus, and keeps the commands."""

    def __init__(self) -> None:
        self.commands: list[tuple[int, ...]] = []

    def command(self, *values: int) -> None:
        self.commands.append(values)

    def data(self, values: Iterable[int]) -> None:
        pass

    def cleanup(self) -> None:
        pass


@cache
def _set_up_bytes(driver: str) -> tuple[int, ...]:
    """The chip's set-up commands. They are cached, as luma leaks 330 kB each time that it makes them."""
    from luma.oled import device

    recorder = _Recorder()
    getattr(device, driver)(recorder).persist = True
    return recorder.commands[0][1:]  # without the leading "display off", at which the panel would blink


class _Window(NamedTuple):
    """A part of the panel that is filled by one transfer."""

    pages: range
    columns: range


def pages_of(image: Image) -> list[bytes]:
    """Each byte is a column of eight pixels, with the top one as its lowest bit."""
    from PIL.Image import Transpose

    columns = image.transpose(Transpose.TRANSPOSE).tobytes("raw", "1;R")
    return [columns[page::PAGES] for page in range(PAGES)]


def _changed_window(band: range, old: list[bytes], new: list[bytes]) -> _Window:
    """The smallest window that holds every change in this band. There must be one."""
    pages = [page for page in band if old[page] != new[page]]
    flipped = 0
    for page in pages:
        flipped |= int.from_bytes(old[page]) ^ int.from_bytes(new[page])
    changes = flipped.to_bytes(COLUMNS)
    columns = range(COLUMNS - len(changes.lstrip(b"\0")), len(changes.rstrip(b"\0")))
    return _Window(range(pages[0], pages[-1] + 1), columns)


class OledPanel(Oled):
    """If `outdated` says that a newer picture waits, the rest of the present one is not sent."""

    def __init__(
        self,
        settings: OledSettings,
        line: OledLine,
        held: ExitStack,
        clock: Callable[[], float],
        outdated: Callable[[Picture], bool],
    ) -> None:
        self._settings = settings
        self._set_up = _set_up_bytes(settings.driver)
        self._bright = max(LEAST_BRIGHT_CONTRAST, round(255 * settings.brightness))
        self._line = line
        self._held = held
        self._clock = clock
        self._outdated = outdated
        self._set_up_at = float("-inf")
        self._sent = [b""] * PAGES  # what each page was last sent
        height = 1 if settings.driver == "sh1106" else BAND_PAGES
        # The band that was sent longest ago is first, so that none waits for ever.
        self._bands = [range(page, page + height) for page in range(0, PAGES, height)]
        # A power blip may have wiped the chip's memory, so each page is sent whole after each set-up.
        self._to_repeat: set[int] = set()

    def show(self, picture: Picture) -> None:
        if picture.light == "off":
            self._line.command(DISPLAY_OFF)
            self._set_up_at = float("-inf")
            return
        if self._clock() >= self._set_up_at + SET_UP_SECONDS - EARLY_SECONDS:
            self._line.command(*self._set_up)
            self._set_up_at = self._clock()
            self._to_repeat = set(range(PAGES))
        pages = pages_of(picture.image.rotate(180) if self._settings.upside_down else picture.image)
        contrast = DIM_CONTRAST if picture.light == "dim" else self._bright
        light = (CONTRAST, contrast, DISPLAY_ON)
        if self._send_changes(picture, pages):
            self._line.command(*light)
            if self._to_repeat and self._send_repeats(picture, pages):
                self._line.command(*light)

    def _send_changes(self, picture: Picture, pages: list[bytes]) -> bool:
        """Gives whether all were sent. At least one band always is, however fast new pictures come."""
        changed = [band for band in self._bands if any(self._sent[page] != pages[page] for page in band)]
        for band in changed:
            if band is not changed[0] and self._outdated(picture):
                return False
            is_known = bool(self._sent[band.start])
            self._send(_changed_window(band, self._sent, pages) if is_known else _Window(band, WHOLE), pages)
            self._bands.remove(band)
            self._bands.append(band)
        return True

    def _send_repeats(self, picture: Picture, pages: list[bytes]) -> bool:
        """Likewise, but a page at a time, so that a new picture need not wait behind them."""
        for count, page in enumerate(sorted(self._to_repeat)):
            if count > 0 and self._outdated(picture):
                return False
            self._send(_Window(range(page, page + 1), WHOLE), pages)
        return True

    def _send(self, window: _Window, pages: list[bytes]) -> None:
        rows, columns = window
        if self._settings.driver == "sh1106":
            high, low = divmod(columns[0] + SH1106_MARGIN, 16)
            self._line.command(SH1106_PAGE + rows[0], low, SH1106_HIGH_COLUMN + high)
        else:
            self._line.command(COLUMN_RANGE, columns[0], columns[-1], PAGE_RANGE, rows[0], rows[-1])
        self._line.data(b"".join(pages[page][columns.start : columns.stop] for page in rows))
        for page in rows:
            self._sent[page] = pages[page]
            if columns == WHOLE:
                self._to_repeat.discard(page)

    def close(self) -> None:
        with self._held:
            self._line.command(DISPLAY_OFF)


def open_oled(
    config: Config,
    wires: Wires,
    clock: Callable[[], float],
    outdated: Callable[[Picture], bool] = lambda _: False,
    choice: WiringChoice | None = None,
) -> Opening[OledPanel]:
    settings = config.oled
    with ExitStack() as held:

        def output_pin(number: int) -> Any:
            factory = wires.pins(config.buttons.chip)
            from gpiozero import OutputDevice

            return held.enter_context(claim_pin(OutputDevice, number, factory))

        if settings.reset:
            reset = output_pin(settings.reset)
            yield RESET_SECONDS
            reset.on()
            yield RESET_SECONDS
        line = (choice or WiringChoice(settings)).panel_on_i2c(wires, held)
        if line is None:
            line = SpiLine(held.enter_context(closing(wires.open_spi())), output_pin(settings.dc))
        return OledPanel(settings, line, held.pop_all(), clock, outdated)
