"""The LED bars: Adalight frames over USB serial to a stock WLED controller."""

import errno
import math
from collections.abc import Generator
from contextlib import suppress

from device.config import LedSettings, led_count
from device.drivers.led_current import within_current
from device.drivers.link import Opening, Trouble
from device.drivers.serial_port import SerialLine
from device.drivers.wires import Wires
from device.ports import Bars, LedBars

KEEP_ALIVE_SECONDS = 0.4  # WLED goes back to its own effect after 2.5 s, and wipes the first frame it gets
LEAST_GAP_SECONDS = 0.015  # the controller needs a moment to light the strip
PROBE_SECONDS = 3.5  # opening the port may restart the controller
PROBE_STEP_SECONDS = 0.1
HEADER_BYTES = 6
ASK_VERSION = b"v"
# WLED switches itself on only at the frame that begins its live mode. If it was switched off in live mode, as
# by a box that has just restarted, it stays dark while frames keep coming. So it is always told to switch on.
# Its own effect is made plain black too. That shows when frames stop, and the box cannot limit its current.
SWITCH_ON = b'{"on":true,"seg":{"fx":0,"col":[[0,0,0]]}}\n'
SWITCH_OFF = b'{"on":false}\n'

# Between frames WLED obeys these bytes, and B0 to B7 change its baud rate. A controller that restarts
# in mid-frame reads colours as commands, so no colour is ever given one of these values.
COMMAND_BYTES = frozenset(b"AvlLoOI{\xc9") | frozenset(range(0xB0, 0xB8))


def places(settings: LedSettings) -> dict[int, range]:
    """Where each seat's LEDs lie along the strip, from its first heart to its status pixel."""
    found = {}
    for position, seat in enumerate(settings.order):
        first = position * (settings.per_seat + settings.gap)
        leds = range(first, first + settings.per_seat)
        found[seat] = leds[::-1] if seat in settings.reversed else leds
    return found


def frame_seconds(settings: LedSettings) -> float:
    """How long a frame is on the line, at ten bits a byte."""
    return 10 * (HEADER_BYTES + 3 * led_count(settings)) / settings.baud


def frame_gap(settings: LedSettings) -> float:
    """The least seconds between frames. A third of the line stays free, as waiting frames show as lag."""
    return max(LEAST_GAP_SECONDS, 1.5 * frame_seconds(settings))


def _padding(settings: LedSettings) -> bytes:
    """Enough zeros to finish a frame that was cut short. Otherwise WLED waits for the rest for ever."""
    return bytes(HEADER_BYTES + 3 * led_count(settings))


def _below_any_command(level: int) -> int:
    while level in COMMAND_BYTES:
        level -= 1
    return level


_HARMLESS_LEVELS = bytes(map(_below_any_command, range(256)))


class AdalightBars(LedBars):
    def __init__(self, settings: LedSettings, line: SerialLine, port: str) -> None:
        self.line = line  # the doctor asks for the strip's length on it
        self.port = port
        self._settings = settings
        self._places = places(settings)
        # These are rounded upwards, so that a dim pixel stays lit.
        self._levels = bytes(math.ceil(value * settings.brightness) for value in range(256))
        high, low = divmod(led_count(settings) - 1, 256)
        self._header = b"Ada" + bytes((high, low, high ^ low ^ 0x55))
        self._switched_on = False
        self._interrupted = False  # the last write failed, perhaps in mid-frame

    def show(self, bars: Bars) -> None:
        colours = bytearray(3 * led_count(self._settings))
        for seat, bar in enumerate(bars, 1):
            for place, colour in zip(self._places.get(seat, ()), bar, strict=False):
                colours[3 * place : 3 * place + 3] = colour
        levels = within_current(bytes(colours).translate(self._levels), self._settings.max_milliamps)
        padding = _padding(self._settings) if self._interrupted else b""
        self._interrupted = True  # until the write below has returned
        if not self._switched_on:  # if this were done sooner, WLED's own effect would show until now
            self.line.write(SWITCH_ON)
            self._switched_on = True
        self.line.write(padding + self._header + levels.translate(_HARMLESS_LEVELS))
        self._interrupted = False

    def close(self) -> None:
        try:
            self.show(())
            self.line.write(SWITCH_OFF)
        finally:
            self.line.close()


def open_led_bars(settings: LedSettings, wires: Wires) -> Opening[AdalightBars]:
    """Opens each likely port once, and asks them all together until one answers as a controller."""
    lines = _open_ports(settings, wires)
    try:
        port = yield from _first_to_answer(lines, _padding(settings))
        if port is None and settings.port in lines:
            port = settings.port  # a port named in the settings is used even if it is silent
        if port is None:
            cure = "install WLED on it, leave its GPIO3 unassigned, and match leds.baud"
            raise Trouble(f"No LED controller answers on {', '.join(lines) or 'USB'}; {cure}")
        lines[port].write(_padding(settings))
        return AdalightBars(settings, lines.pop(port), port)
    finally:
        for line in lines.values():
            with suppress(Exception):
                line.close()


def _open_ports(settings: LedSettings, wires: Wires) -> dict[str, SerialLine]:
    lines = {}
    fault = "No USB serial device is plugged in; connect the LED controller with a cable that carries data"
    ports = wires.serial_ports() if settings.port == "auto" else [settings.port]
    for port in ports:
        try:
            lines[port] = wires.open_serial(port, settings.baud)
        except Exception as error:  # pyserial lets termios.error through, which is no OSError
            fault = _port_fault(port, error)
    if not lines:
        raise Trouble(fault)
    return lines


def _port_fault(port: str, error: Exception) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EACCES:
        return f"This user may not use {port}; add it to the group dialout, and log in again"
    if number in (errno.EAGAIN, errno.EBUSY):
        return f"Another program has {port}; stop it, or the fungeon service"
    return f'{port} cannot be opened; plug the LED controller in, or set leds.port = "auto"'


def _first_to_answer(lines: dict[str, SerialLine], padding: bytes) -> Generator[float, None, str | None]:
    heard = dict.fromkeys(lines, b"")
    for step in range(round(PROBE_SECONDS / PROBE_STEP_SECONDS)):
        for port in list(heard):
            try:
                with suppress(BlockingIOError):  # a controller that is restarting reads nothing for a while
                    lines[port].write(padding + ASK_VERSION if step == 0 else ASK_VERSION)
                # The last letters are kept, as an answer may be split between two reads.
                heard[port] = heard[port][-3:] + lines[port].read(4096)
            except OSError:
                del heard[port]
                continue
            if b"WLED" in heard[port] or b"Ada" in heard[port]:  # a plain Adalight sketch says only "Ada"
                return port
        if not heard:
            raise Trouble("The LED controller's port has failed; check its USB cable and power")
        yield PROBE_STEP_SECONDS
    return None
