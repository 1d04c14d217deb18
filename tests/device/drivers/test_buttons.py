"""Buttons and lamps over mock pins."""

import gc

import pytest
from gpiozero import Device, OutputDevice

from device.config import ButtonSettings
from device.drivers.buttons import GpioButtons
from device.events import Edge
from device.simulator.wires_pins import VirtualPins
from tests.fakes.bench import Bench, Clock, only


@pytest.fixture
def bench():
    bench = Bench(only("buttons"))
    bench.run(1)
    return bench


@pytest.mark.parametrize("board", ["c03111", "c04170"], ids=["Pi 4", "Pi 5"])
def test_each_pin_is_its_seat(board):
    pins, edges = VirtualPins(revision=board), []
    buttons = GpioButtons(ButtonSettings(), pins, edges.append, lambda: 7.0)
    gc.collect()  # pins hold their callbacks only weakly
    for pin in (26, 5, 6, 16, 17, 27):
        pins.ground(pin, True)
        pins.ground(pin, False)
    assert edges == [Edge(seat, down, 7.0) for seat in range(6) for down in (True, False)]
    buttons.show(frozenset({1, 4}))
    assert [pin for pin in range(2, 28) if pins.is_high(pin)] == [12, 22]
    assert Device.pin_factory is None


def test_a_button_down_at_the_start_has_been_down_for_ever():
    bench = Bench(only("buttons"))
    bench.far.press(4, True)
    bench.run(5)
    assert [event for event in bench.events if isinstance(event, Edge)] == [Edge(4, True, float("-inf"))]


def test_closing_lets_go_of_buttons_and_darkens_lamps(bench):
    bench.parts.lamps.put(frozenset({1, 2}))
    bench.far.press(2, True)
    bench.run(0.1)
    bench.close()
    assert bench.edges() == [(2, True), (2, False)]
    assert not bench.far.lamps()


def test_an_exception_never_reaches_the_thread_that_calls_back():
    pins, edges = VirtualPins(), []

    def post(edge):
        if edge.seat == 1:
            raise RuntimeError("a bug")
        edges.append(edge)

    buttons = GpioButtons(ButtonSettings(), pins, post, Clock())
    pins.ground(5, True)
    pins.ground(6, True)
    assert edges == [Edge(2, True, 0.0)]
    buttons.show(frozenset())


def switch(bench, *timed_levels):
    """Feed button 1 raw contacts, of which lgpio reports those that last for the pin's bounce time."""
    for closed, seconds in timed_levels:
        if seconds >= bench.far.pins.pin(5).bounce:
            bench.far.press(1, closed)
        bench.run(seconds)


def test_chatter_is_one_press_and_a_20_ms_tap_still_counts(bench):
    chatter = [(True, 0.002), (False, 0.001)] * 4
    switch(bench, *chatter, (True, 0.1), (False, 0.002), *chatter, (False, 0.3), (True, 0.02), (False, 0.3))
    assert bench.edges() == [(1, True), (1, False)] * 2


def release_unreported(bench):
    bench.far.pins.pin(5)._change_state(True)


def test_the_press_after_a_lost_release_still_counts(bench):
    switch(bench, (True, 0.1))
    release_unreported(bench)
    bench.run(0.1)
    switch(bench, (True, 0.1), (False, 1))
    assert bench.edges() == [(1, True), (1, False)] * 2


def test_a_tap_whose_release_is_lost_does_not_become_a_hold(bench):
    switch(bench, (True, 0.05))
    release_unreported(bench)
    bench.run(5)
    down, up = (event for event in bench.events if isinstance(event, Edge))
    assert not up.down
    assert up.at - down.at < 0.6


def test_a_glitch_seen_once_is_no_press(bench):
    pin = bench.far.pins.pin(5)
    pin._change_state(False)
    bench.parts.lamps.put(frozenset({1}))
    bench.run(0.005)
    pin._change_state(True)
    bench.run(2)
    assert bench.edges() == []


def test_a_pin_in_use_is_named_and_the_rest_are_not_left_claimed():
    bench = Bench(only("buttons"))
    squatter = OutputDevice(17, pin_factory=bench.far.pins)
    bench.run(3)
    assert bench.health("buttons")[0].detail.startswith("GPIO 17 cannot be had")
    squatter.close()
    bench.run(2)
    assert bench.story("buttons") == [False, True]


def test_a_small_box_needs_no_lamps_or_host_button():
    bench = Bench(only("buttons", buttons={"pins": (5, 6), "lamps": (), "host": False}))
    bench.parts.lamps.put(frozenset({1}))
    bench.run(1)
    for seat in range(6):
        bench.far.press(seat, True)
    assert bench.edges() == [(1, True), (2, True)]
