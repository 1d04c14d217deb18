"""Follows each button edge, each Sight and each second of the countdown to the far ends of the wires."""

import time
from bisect import bisect_left
from collections.abc import Callable, Hashable
from math import inf, isclose
from typing import NamedTuple

from benchmarks.spy import spy
from device.app.box import Box
from device.core.engine import Engine
from device.drivers.led_bars import AdalightBars
from device.drivers.oled import pages_of
from device.events import Edge, Sight
from device.ports import Bars, Picture
from device.present.play.scoreboard import large_number
from device.simulator.wires import VirtualWires
from game.fungeon.screens.perils import burning


class Frames:
    """What one display was given, and when each frame's last byte arrived."""

    def __init__(self) -> None:
        self.given: list[tuple[float, Hashable]] = []
        self.arrived: list[tuple[float, Hashable]] = []
        self.causes: dict[str, list[tuple[float, int]]] = {"edge": [], "second": []}  # when, and which frame

    def give(self, at: float, frame: Hashable) -> None:
        if not self.given or self.given[-1][1] != frame:
            self.given.append((at, frame))

    def delays(self, cause: str) -> list[float]:
        """From each cause until its frame, or a later one, had arrived."""
        times = [at for at, _ in self.arrived]
        last_given_as = {frame: number for number, (_, frame) in enumerate(self.given)}
        delays = []
        for since, number in self.causes[cause]:
            later = self.arrived[bisect_left(times, self.given[number][0]) :]
            arrivals = (at for at, frame in later if last_given_as.get(frame, -1) >= number)
            delays.append(next(arrivals, inf) - since)
        return delays


class Countdown:
    """An unbroken run of the clock. Each number places 0:00 to within a second. Drift makes them disagree."""

    def __init__(self) -> None:
        self.numbers: set[int] = set()
        self._not_before = -inf
        self._not_after = inf

    def see(self, number: int, as_of: float, clock: Callable[[], float]) -> None:
        """`as_of` is by the box's `clock`. It is turned into the time of the processor's own counter."""
        before = _raw_time()
        ago = clock() - as_of
        after = _raw_time()
        self.numbers.add(number)
        self._not_before = max(self._not_before, before - ago + number - 1)
        self._not_after = min(self._not_after, after - ago + number)

    @property
    def drift(self) -> float:
        return max(0.0, self._not_before - self._not_after)


def _raw_time() -> float:
    return time.clock_gettime(time.CLOCK_MONOTONIC_RAW)


class ShownSecond(NamedTuple):
    number: int
    ends_at: float  # when its countdown reaches 0, by the box's clock


def _shown_second(engine: Engine) -> ShownSecond | None:
    """The OLED counts down a burning fuse in place of the clock."""
    view, playing = engine.view, engine.shell.playing
    large = large_number(view)
    if not (playing and large and view.clock and view.clock.running):
        return None
    state = playing.session.state
    if large.of == "clock":
        return ShownSecond(view.clock.seconds, state.live.deadline)
    if large.of == "fuse" and view.fuse:
        clock_began = state.live.deadline - state.dungeon.clock.seconds
        return ShownSecond(view.fuse.seconds, clock_began + burning(state)[0].at)
    return None


class Probes:
    """`serial_free_at` gives the time at which the last byte written to the LED controller leaves."""

    def __init__(self, box: Box, far: VirtualWires, serial_free_at: Callable[[], float]) -> None:
        self._box = box
        self.oled = Frames()
        self.leds = Frames()
        self.following = True
        self.pressed_at: dict[tuple[int, bool], float] = {}
        self.countdowns = [Countdown()]
        self.sights: list[tuple[float, Sight]] = []  # each with the end of the turn that judged it
        self._edges: list[float] = []
        self._sights: list[Sight] = []
        self._given_before = {self.oled: 0, self.leds: 0}
        self._number: int | None = None
        self._shown: ShownSecond | None = None
        self._bars_being_sent: Bars = ()

        def give_picture(picture: Picture) -> None:
            self.oled.give(box.plan.clock(), hash(b"".join(pages_of(picture.image))))

        def note_bars(_driver: AdalightBars, bars: Bars) -> None:
            self._bars_being_sent = bars

        def bars_arrived() -> None:
            self.leds.arrived.append((serial_free_at(), hash(self._bars_being_sent)))

        spy(far, "press", lambda seat, down: self.pressed_at.update({(seat, down): box.plan.clock()}))
        spy(box.loop.engine, "handle", self._handle)
        spy(box.parts.oled, "put", give_picture)
        spy(box.parts.leds, "put", lambda bars: self.leds.give(box.plan.clock(), hash(bars)))
        spy(box.loop, "turn", after=self._after_turn)
        spy(
            far.oled,
            "_on_change",
            lambda: self.oled.arrived.append((box.plan.clock(), hash(far.oled.shown_pages))),
        )
        spy(AdalightBars, "show", note_bars)
        spy(far.wled, "_on_change", bars_arrived)

    def _handle(self, event: object, _seen_until: float) -> None:
        if isinstance(event, Edge):
            self._edges.append(self.pressed_at.get((event.seat, event.down), event.at))
        elif isinstance(event, Sight):
            self._sights.append(event)

    def _after_turn(self) -> None:
        self.sights += [(self._box.plan.clock(), sight) for sight in self._sights]
        self._sights = []
        edges = self._edges
        self._edges = []
        changed = [frames for frames, count in self._given_before.items() if len(frames.given) > count]
        self._given_before = {frames: len(frames.given) for frames in self._given_before}
        if self.following:
            for frames in changed:
                frames.causes["edge"] += [(at, len(frames.given) - 1) for at in edges]
            self._follow_clock()
            self._follow_large_number(self.oled in changed)

    def _follow_clock(self) -> None:
        engine = self._box.loop.engine
        before = self._number
        clock = engine.view.clock
        self._number = number = clock.seconds if clock and clock.running else None
        if not (number and before and before - number in (0, 1)):
            if self.countdowns[-1].numbers:  # the run of the clock is broken, so another begins
                self.countdowns.append(Countdown())
            return
        self.countdowns[-1].see(number, engine.shell.now, self._box.plan.clock)

    def _follow_large_number(self, redrawn: bool) -> None:
        before = self._shown
        self._shown = shown = _shown_second(self._box.loop.engine)
        if not (redrawn and shown and before):
            return
        if shown.number == before.number - 1 and isclose(shown.ends_at, before.ends_at):
            self.oled.causes["second"].append((shown.ends_at - shown.number, len(self.oled.given) - 1))
