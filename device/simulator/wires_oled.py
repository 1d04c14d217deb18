"""An SSD1306 or SH1106 at the far end of an I2C or SPI bus: bytes in, pixels out."""

import errno
from collections.abc import Callable
from typing import Literal

from device.drivers.oled import COLUMN_RANGE, CONTRAST, DIM_CONTRAST, DISPLAY_OFF, DISPLAY_ON, PAGE_RANGE

WIDTH = 128
PAGES = 8
DARK = bytes(WIDTH * PAGES)
_COMMANDS = 0x00  # the control byte; 0x40 is pixels
ADDRESSING_MODE = 0x20
CHARGE_PUMP = 0x8D
_OTHER_SETTINGS = (0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB)  # of timing and voltage, which this model ignores
# How many bytes follow each command. Any that is not listed has none.
_ARGUMENTS = {ADDRESSING_MODE: 1, CHARGE_PUMP: 1, CONTRAST: 1, COLUMN_RANGE: 2, PAGE_RANGE: 2}
_ARGUMENTS |= dict.fromkeys(_OTHER_SETTINGS, 1)

Light = Literal["bright", "dim", "off"]


class VirtualOled:
    """`light` and `pixels` change only at "display on", which ends a frame, so no reader sees half of one."""

    def __init__(self, chip: str, address: int, on_change: Callable[[], None] = lambda: None) -> None:
        self.present = True
        self.on_spi = False
        # Boards that are also sold for SPI leave these two pins to the builder. On I2C, DC is the address's
        # lowest bit, and CS must be low.
        self.grounded = {"CS"} if address & 1 else {"CS", "DC"}
        self._paged_only = chip == "sh1106"  # it also has 132 columns, and shows them from the third
        self._columns, self._first_shown = (132, 2) if self._paged_only else (WIDTH, 0)
        self._on_change = on_change
        self._visible: tuple[Light, bytes] = ("off", DARK)
        self.lose_power()

    @property
    def light(self) -> Light:
        return self._visible[0]

    @property
    def shown_pages(self) -> bytes:
        """What is lit, in the chip's own order."""
        return self._visible[1]

    def pixels(self) -> bytes:
        """Rows from the top, with the most significant bit leftmost."""
        from PIL import Image

        # Each byte of memory is a column of eight pixels: read the bytes as rows, then transpose.
        lying = Image.frombytes("1", (8, WIDTH * PAGES), self.shown_pages, "raw", "1;R")
        strip = lying.transpose(Image.Transpose.TRANSPOSE).tobytes()
        starts = (row * WIDTH + page * WIDTH // 8 for page in range(PAGES) for row in range(8))
        return b"".join(strip[start : start + WIDTH // 8] for start in starts)

    def lose_power(self) -> None:
        """Back to the datasheet's state at reset: off, no charge pump, page addressing, noise in memory."""
        self._memory = [bytearray(b"\x5a" * self._columns) for _ in range(PAGES)]
        self._on = False
        self._pump = self._paged_only
        self._paged = True
        self._contrast = 0x7F
        self._page = 0
        self._column = 0
        self._window_pages = range(PAGES)
        self._window_columns = range(self._columns)
        self._latch()

    def write_i2c_block_data(self, address: int, control: int, data: list[int]) -> None:
        own_address = 0x3C if "DC" in self.grounded else 0x3D
        if not self.present or self.on_spi or "CS" not in self.grounded or address != own_address:
            raise _no_answer()
        self.take(data, are_pixels=control != _COMMANDS)

    def take(self, data: list[int], are_pixels: bool) -> None:
        if are_pixels:
            self._store(data)
        else:
            self._run_commands(data)

    def _run_commands(self, data: list[int]) -> None:
        values = iter(data)
        for code in values:
            if self._paged_only and code in (ADDRESSING_MODE, COLUMN_RANGE, PAGE_RANGE):
                continue  # an SH1106 lacks these commands, so it takes their arguments for commands
            self._command(code, [next(values, 0) for _ in range(_ARGUMENTS.get(code, 0))])

    def _command(self, code: int, arguments: list[int]) -> None:
        if code in (DISPLAY_OFF, DISPLAY_ON):
            self._on = code == DISPLAY_ON
            self._latch()
        elif code == CONTRAST:
            self._contrast = arguments[0]
        elif code == CHARGE_PUMP:
            self._pump = self._paged_only or bool(arguments[0] & 0x04)
        elif code == ADDRESSING_MODE:
            self._paged = arguments[0] == 2
        elif code == COLUMN_RANGE:
            self._column, last = (argument % WIDTH for argument in arguments)
            self._window_columns = range(self._column, max(self._column, last) + 1)
        elif code == PAGE_RANGE:
            self._page, last = (argument % PAGES for argument in arguments)
            self._window_pages = range(self._page, max(self._page, last) + 1)
        elif self._paged and 0xB0 <= code <= 0xB7:
            self._page = code - 0xB0
        elif self._paged and code <= 0x0F:  # the low four bits of the column
            self._column = (self._column & 0xF0) | code
        elif self._paged and code <= 0x1F:  # its high four bits
            self._column = (self._column & 0x0F) | ((code & 0x0F) << 4)

    def _store(self, data: list[int]) -> None:
        """At the end of a row, it goes on in the next page of the window, unless it is set to pages."""
        columns = range(self._columns) if self._paged else self._window_columns
        while data:
            self._column = self._column if self._column in columns else columns.start
            room = columns.stop - self._column
            taken = data[:room]
            data = data[room:]
            self._memory[self._page][self._column : self._column + len(taken)] = taken
            self._column += len(taken)
            if self._column == columns.stop and not self._paged:
                self._page = self._page + 1 if self._page + 1 in self._window_pages else self._window_pages[0]

    def _latch(self) -> None:
        """Make what is in memory the picture that is seen."""
        visible: tuple[Light, bytes] = ("off", DARK)
        if self._on and self._pump:
            shown = b"".join(page[self._first_shown :][:WIDTH] for page in self._memory)
            visible = ("dim" if self._contrast <= DIM_CONTRAST else "bright", shown)
        if visible != self._visible:
            self._visible = visible
            self._on_change()


class VirtualSpi:
    """Nothing answers on SPI, so a write to a panel that is unplugged succeeds."""

    def __init__(self, panel: VirtualOled, dc_is_high: Callable[[], bool]) -> None:
        self._panel = panel
        self._dc_is_high = dc_is_high

    def writebytes2(self, data: bytes) -> None:
        if self._panel.present and self._panel.on_spi:
            self._panel.take(list(data), are_pixels=self._dc_is_high())

    def close(self) -> None:
        pass


def _no_answer() -> Exception:
    if number := getattr(errno, "EREMOTEIO", None):
        return OSError(number, "Remote I/O error")
    # Only Linux has EREMOTEIO. Elsewhere luma fails on that name, so raise what it would have raised.
    from luma.core.error import DeviceNotFoundError

    error: Exception = DeviceNotFoundError("I2C device not found")
    return error
