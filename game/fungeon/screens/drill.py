"""The button drill that a new party is offered: everyone tries a tap, a hold and a long press."""

from math import ceil

from game.contract import Choose, Input, Press, Say, Tick
from game.fungeon.screens.cards import camp_view, with_menu, with_ticks
from game.fungeon.screens.state import Camp, Drill, DrillOffer, Night, Turn
from game.value import replace
from game.view import ClockView, Option, Text, View

OFFER = [Option("drill", "Try the buttons"), Option("skip", "Skip the drill")]


def _lessons(night: Night) -> tuple[tuple[str, str], ...]:
    claim, done = ("hold", "tap") if night.controls.swap_tap_and_hold else ("tap", "hold")
    how = {"tap": "Tap", "hold": "Hold, let go"}
    return (
        (claim, f"{how[claim]}: your power"),
        (done, f"{how[done]}: I am done"),
        ("long", "Keep holding: time-out"),
    )


def step_offer(night: Night, screen: DrillOffer, event: Input, turn: Turn) -> Night:
    night, chosen = turn.menu(night, screen, OFFER, event)
    if chosen == "drill":
        turn.add(Say(". ".join(lesson for _, lesson in _lessons(night))))
        return night.on(Drill(turn.at + night.controls.drill_seconds))
    return night.on(Camp()) if chosen else night


def view_offer(night: Night, screen: DrillOffer) -> View:
    invitation = Text(f"Learn them in {night.controls.drill_seconds:g} seconds?")
    return with_menu(camp_view(night, "drill", "One button each", invitation), screen.cursor, OFFER)


def step(night: Night, screen: Drill, event: Input, turn: Turn) -> Night:
    gestures = [gesture for gesture, _ in _lessons(night)]
    if isinstance(event, Press) and event.seat in night.seats:
        learnt = screen.learnt.get(event.seat, 0)
        right = gestures[learnt : learnt + 1] == [event.gesture]
        turn.cue("green" if right else "refuse")
        screen = replace(screen, learnt=screen.learnt | {event.seat: learnt + right})
    if night.everyone(_graduates(screen), night.seats):
        turn.cue("pass")
        return night.on(Camp()).flashing("pass", "All green, we pass!")
    over = isinstance(event, Tick) and event.settled >= screen.until
    return night.on(Camp() if over or event == Choose(event.at, "skip") else screen)


def _graduates(screen: Drill) -> frozenset[int]:
    return frozenset(seat for seat, learnt in screen.learnt.items() if learnt == 3)


def view(night: Night, screen: Drill) -> View:
    slowest = min(screen.learnt.get(seat, 0) for seat in night.seats)
    lines = (
        Text(("✓ " if place < slowest else f"{place + 1} ") + lesson)
        for place, (_, lesson) in enumerate(_lessons(night))
    )
    shown = with_ticks(
        camp_view(night, "drill", "Drill", *lines), _graduates(screen), "Everyone: try all three", OFFER[1]
    )
    return replace(
        shown,
        screen="drilling",
        clock=ClockView(max(0, ceil(screen.until - night.now)), running=True),
        seats=tuple(replace(seat, level=screen.learnt.get(seat.seat, 0), most=3) for seat in shown.seats),
    )
