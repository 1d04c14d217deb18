"""Gestures in front of the shell: all of the box's logic, with no device and no clock of its own."""

from collections.abc import Callable, Mapping

from device.core.gestures import Gestures
from device.core.guest_rights import gesture_for, may_pick, may_press, meanings_for, options_in
from device.events import LATEST_TOUCH_SECONDS, Edge, Event, Health, Labelled, PhonesHeard, Picked, Touch
from device.shell import reducer
from device.shell.effects import Effect, Record
from device.shell.phones import ButtonUsed, OwnersOnly
from device.shell.state import Shell
from game.contract import HOST, AnyGame, Choose, Cue, Outage, Press, Tick
from game.kit.screens import Effects

# A timer waits this long for a press that may still be on its way from a page. The extra is for the news to
# cross from the server's thread.
TOUCH_WAIT_SECONDS = LATEST_TOUCH_SECONDS + 0.05


def raise_again(error: Exception) -> None:
    raise error


class Engine:
    """`on_error` hears of any exception in a game or a screen. If it returns, the party is set aside."""

    def __init__(self, shell: Shell, on_error: Callable[[Exception], None] = raise_again) -> None:
        self.shell = shell
        self.on_error = on_error
        self.view = reducer.view(shell)
        self.visit = 0  # goes up with each new screen or pick; a pick made on an earlier visit is dropped
        self.gestures = Gestures(shell.controls)
        self._effects: list[Effect] = []
        self._chimed: set[int] = set()  # the seats that have heard that their press is now a hold
        self._on_guests_phones: set[int] = set()  # the seats that were last pressed there

    @property
    def games(self) -> Mapping[str, AnyGame]:
        return self.shell.games

    def handle(self, event: Event | reducer.Started | reducer.LongLook | Outage, seen_until: float) -> None:
        """`seen_until` is the time up to which the camera's frames have been read and handled."""
        if isinstance(event, Edge):
            self.tick(event.at, seen_until)  # what counts is the time of the press, not of its handling
            if event.down:
                self._went_down(event.seat, by_guest=False)
            self._press(self.gestures.edge(event))
        elif isinstance(event, Touch):
            if event.state == "down":
                self._went_down(event.seat, event.guest)
            self._press(self.gestures.touch(event, max(self.shell.now, event.began)))
        elif isinstance(event, Labelled):
            self._press_labelled(event)
        elif isinstance(event, Picked):
            self._pick(event)
        elif not isinstance(event, PhonesHeard):  # that is only for the loop
            if isinstance(event, Health) and event.part == "buttons" and not event.ok:
                self.gestures.abandon()  # the releases that follow come from the fault, not from players
            self._step(event)

    def tick(self, now: float, seen_until: float) -> None:
        """Let time pass until `now`: long presses fire, and so do the timers that nothing can forestall."""
        now = max(now, self.shell.now)
        if self.shell.on_laptop or any(phone.here for phone in self.shell.phones.seated):
            seen_until = min(seen_until, now - TOUCH_WAIT_SECONDS)
        self.gestures.drop_silent(now)
        while press := self.gestures.long_press(now):
            self._step(Tick(max(press.at, self.shell.now), min(press.began, seen_until)))
            screen = self.view.screen
            self._press(press)
            if self.view.screen != screen:  # players who hold together go back one screen, not one each
                self.gestures.abandon()
        self._step(Tick(now, min(self.gestures.settled(now), seen_until)))
        if (stuck := self.gestures.stuck(now)) != self.shell.stuck:
            self._step(reducer.Stuck(stuck))
        holds = {seat for seat, progress in self.gestures.held(now).items() if progress >= 1}
        if holds - self._chimed:
            self._effects.append(Cue("hold"))
        self._chimed = holds

    def stalled(self, since: float, until: float) -> None:
        """The box did not run between these times. Presses are dropped, as a release may have been missed."""
        self.gestures.abandon()
        self._step(Tick(since, since))
        self._step(reducer.Stalled(since, until))

    def take_effects(self) -> list[Effect]:
        effects = self._effects
        self._effects = []
        return effects

    def recover(self, error: Exception) -> None:
        """Report the exception, set the party aside as it was last saved, and go back to joining."""
        self.on_error(error)
        self._apply(reducer.Crashed(), Effects())

    def _went_down(self, seat: int, by_guest: bool) -> None:
        if by_guest:
            self._on_guests_phones.add(seat)
            return
        self._on_guests_phones.discard(seat)
        is_news = seat not in self.shell.seating.on_buttons or seat in self.shell.absent
        if seat != HOST and (is_news or seat in self.shell.stood_in):
            self._step(ButtonUsed(seat))

    def _press(self, press: Press | None) -> None:
        if press:
            refused = press.seat in self._on_guests_phones and not may_press(self.view, press)
            self._step(OwnersOnly() if refused else press)

    def _press_labelled(self, touched: Labelled) -> None:
        """It does what its label says, or nothing. So "Done" pressed twice is still done."""
        meanings = meanings_for(self.view, touched.seat, joined=touched.seat in self.shell.seats)
        gesture = gesture_for(touched.meaning, meanings)
        if gesture and touched.screen == self.view.screen:
            self._went_down(touched.seat, by_guest=True)
            self._press(self.gestures.labelled(touched, gesture, max(self.shell.now, touched.began)))

    def _pick(self, pick: Picked) -> None:
        """A pick ends the visit that it was made on, so the second half of a double click does nothing.

        Secret options ignore visits, since several phones pick theirs at the same time.
        """
        view = self.view
        if pick.screen != view.screen or not may_pick(view, pick.seat, pick.option):
            return
        picked = [option for option in options_in(view) if option.id == pick.option]
        if not any(option.secret for option in picked):
            if pick.visit not in (None, self.visit):
                return
            if not any(option.repeats for option in picked):
                self.visit += 1
        self._step(Choose(self.shell.now, pick.option))

    def _step(self, event: reducer.Event) -> None:
        effects = Effects()
        try:
            self._apply(event, effects)
        except Exception as error:
            # Keep the recorded input that caused the exception, so that the recording shows the fault.
            self._effects += [effect for effect in effects if isinstance(effect, Record)]
            self.recover(error)

    def _apply(self, event: reducer.Event, effects: Effects) -> None:
        shell = reducer.step(self.shell, event, effects)
        view = reducer.view(shell)
        if view.screen != self.view.screen:
            self.visit += 1
            self.gestures.screen_changed(shell.now)
        self.shell = shell
        self.view = view
        self._effects += effects
