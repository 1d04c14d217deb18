"""The one loop that owns the state. It never waits on a device: it takes events, and hands over values."""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from queue import Empty, SimpleQueue
from typing import Any, Protocol

from device.core.countdowns import Countdowns
from device.core.displays import Displays
from device.core.engine import Engine
from device.core.silence import SilenceWatch, known_until
from device.core.snapshot import PartyCard, Snapshot
from device.core.strain import Strain
from device.events import Edge, Event, Health, Labelled, PhonesHeard, Picked, Sight, Touch
from device.party import Party
from device.ports import Outlet
from device.present.leds import animated, playing_field
from device.shell.effects import Effect
from device.shell.reducer import LongLook, game_showing
from game.contract import MONSTERS, Outage, Summary
from game.view import SEATS

BRISK_SECONDS = 0.02  # between turns while lights are in play, or a second is nearly up
FLOURISHING_SECONDS = 0.05
ANIMATED_SECONDS = 0.1
RESTING_SECONDS = 0.25
STRAINED_PAGES_SECONDS = 0.2
LEFT_ALONE_SECONDS = 300.0  # then the reader rests, as in a time-out that lasts all night
STALL_SECONDS = 2.0  # a gap this long between turns is not charged to the game's clock
LONG_LOOK_SECONDS = 0.6  # then the players are told that the reader is at work, as when it finds the slant
JUST_BEFORE = 0.001  # seconds

Call = Callable[[], object]  # how another thread has something done on the loop's thread
Inbox = SimpleQueue[Event | Call]


class Vision(Protocol):
    read_until: float  # every frame up to this time has been read, and its Sight posted
    reading_since: float  # when it began the frame that it is reading now, if any
    frames_skipped: int  # since the start, because a newer one came before they were read
    watched_until: float  # until then, a page wants the camera's picture


class Loop:
    def __init__(
        self,
        engine: Engine,
        inbox: Inbox,
        displays: Displays,
        vision: Vision,
        frames_wanted: Outlet[bool],
        carry_out: Callable[[Effect], None],
    ) -> None:
        self.engine = engine
        self.audience: list[Outlet[Snapshot]] = []
        self.snapshot: Snapshot | None = None
        self._inbox = inbox
        self._displays = displays
        self._vision = vision
        self._frames_wanted = frames_wanted
        self._carry_out = carry_out
        self._waiting: list[Event | Call] = []
        self.running_since = engine.shell.now  # the start, or the end of the last stall
        self._active_at = engine.shell.now  # when a player last did something, or a clock last ran
        self._turned_at = engine.shell.now
        self.strain = Strain()
        self._due = inf  # the next turn
        self._tick_due = inf  # the latest for the next turn, by the game's clock and timers
        self._published_at = -inf
        self._unpublished = False  # the pages may not have the newest snapshot
        self._countdowns = Countdowns()
        self._camera_watch = SilenceWatch(engine.shell.now)
        self._phones_watch = SilenceWatch(engine.shell.now)
        self._phones_heard_until: float | None = None
        self._cards: dict[str, tuple[Party, PartyCard]] = {}

    def add_audience(self, outlet: Outlet[Snapshot]) -> None:
        """Give this outlet a snapshot in this turn or the next, and every new one after that."""
        self.audience.append(outlet)
        self.snapshot = None

    def wait(self, seconds: float) -> None:
        """Sleep until an event comes, or for this long."""
        with suppress(Empty):
            self._waiting.append(self._inbox.get(timeout=max(0.0, seconds)))

    def turn(self, now: float, lateness: float = 0.0) -> float:
        """Handle all that has happened and show the result. Gives the seconds until the next turn is due.

        `lateness` is how long ago this turn was due.
        """
        if now - self._turned_at > STALL_SECONDS:
            self.engine.stalled(self._turned_at, now)
            self.running_since = now
            self._active_at = now
        else:
            self.strain.note(lateness, self._vision.frames_skipped, now)
        self._turned_at = now
        self._handle_events(now)
        view = self.engine.view
        held = self.engine.gestures.held(now)
        if view.clock and view.clock.running:
            self._active_at = now
        self._safely(self._show, now, held)
        for effect in self.engine.take_effects():
            self._safely(self._carry_out, effect)
        if self._may_publish(now):
            self._safely(self._publish, now)
        self._frames_wanted.put(self._wants_frames(now))
        self._due = min(self._tick_due, now + self._pause(held, now))
        return self._due - now

    def _pause(self, held: dict[int, float], now: float) -> float:
        """The seconds for which the displays may stay as they are."""
        view = self.engine.view
        if playing_field(view):
            pause = BRISK_SECONDS
        elif view.flourish and not self.strain.sheds("flourishes", now):
            pause = FLOURISHING_SECONDS
        elif held or animated(view) or self._unpublished:
            pause = ANIMATED_SECONDS
        else:
            pause = RESTING_SECONDS
        return min(pause, self.engine.gestures.until_next_change(now))

    def _may_publish(self, now: float) -> bool:
        """A strained box tells the pages less often, but never holds back a new screen or a button game."""
        view = self.engine.view
        self._unpublished = (
            self.strain.sheds("pages", now)
            and now - self._published_at < STRAINED_PAGES_SECONDS
            and self.snapshot is not None
            and self.snapshot.view.screen == view.screen
            and not playing_field(view)
        )
        return not self._unpublished

    def _handle_events(self, now: float) -> None:
        engine = self.engine
        reading = engine.view.watching and engine.shell.reads_dice
        read_until = self._vision.read_until  # read before the inbox, which then holds every Sight up to it
        events = self._waiting
        self._waiting = []
        while not self._inbox.empty():
            events.append(self._inbox.get())
        # No timer may fire for a time that the box has not yet seen and heard, since players may have won by
        # then. If it never will, the game is told so first.
        seen_until = min(
            self._watch_camera(reading, read_until, events, now), self._watch_phones(events, now)
        )
        for place, event in enumerate(events):
            if isinstance(event, PhonesHeard):
                continue
            if callable(event):
                self._safely(event)
                continue
            until = seen_until
            if reading:  # likewise for a frame that has been read, but is further back in the queue
                queued = (each.at - JUST_BEFORE for each in events[place:] if isinstance(each, Sight))
                until = min([seen_until, *queued])
            if isinstance(event, Touch | Labelled):
                # A touch acts now that its news has come, but no timer may fire between its start and now.
                engine.tick(now, min(until, event.began))
            engine.handle(event, until)
            if isinstance(event, Edge | Touch | Labelled | Picked):
                self._active_at = now
        if (is_long := now - self._vision.reading_since > LONG_LOOK_SECONDS) != engine.shell.long_look:
            engine.handle(LongLook(is_long), seen_until)
        # A tick costs as much as a press or a frame does, and one that is not yet due can wait for its turn.
        if now >= self._due or not events or not all(isinstance(event, Edge | Sight) for event in events):
            engine.tick(now, seen_until)
            self._tick_due = now + self._until_the_next_second(now)
        else:
            self._tick_due = min(self._due, now + ANIMATED_SECONDS)

    def _watch_camera(
        self, reading: bool, read_until: float, events: list[Event | Call], now: float
    ) -> float:
        """Tell the game if the frames have stopped. Gives the time up to which the dice are known."""
        if not (reading and self.engine.shell.timed):
            self._camera_watch.not_listening(now)
            return known_until(read_until, now) if reading else now
        since = self._camera_watch.outage(read_until, now)
        faults = (event for event in events if isinstance(event, Health) and not event.ok)
        if since is None and any(fault.part in ("camera", "reader") for fault in faults):
            since = known_until(read_until, now)
        if since is not None:
            self.engine.handle(Outage(now, since, "camera"), since)
        return known_until(read_until, now)

    def _watch_phones(self, events: list[Event | Call], now: float) -> float:
        """The same for the phones' presses."""
        shell = self.engine.shell
        if not any(phone.here for phone in shell.phones.seated):
            self._phones_heard_until = None
        for event in events:
            if isinstance(event, PhonesHeard):
                self._phones_heard_until = event.until
        if self._phones_heard_until is None or not shell.timed:
            self._phones_watch.not_listening(now)
            return now
        since = self._phones_watch.outage(self._phones_heard_until, now)
        if since is not None:
            self.engine.handle(Outage(now, since, "network"), since)
        return known_until(self._phones_heard_until, now)

    def _safely(self, job: Callable[..., object], *arguments: Any) -> None:
        try:
            job(*arguments)
        except Exception as error:
            self.engine.recover(error)

    def _until_the_next_second(self, now: float) -> float:
        """How long the loop may sleep without being late for the next number of a countdown."""
        steady_for = self._countdowns.steady_until(self.engine.view, now) - now
        return min(steady_for, RESTING_SECONDS) if steady_for > 0 else BRISK_SECONDS

    def _show(self, now: float, held: dict[int, float]) -> None:
        playing = self.engine.shell.playing
        glyphs = self.engine.games[playing.game].glyphs if playing else {}
        phones = self.engine.shell.on_phones
        self._displays.show(self.engine.view, glyphs, held, now, now - self._active_at, phones)

    def _wants_frames(self, now: float) -> bool:
        """A failing reader is given frames too, since only reading them shows that it works again."""
        in_play = self.engine.view.watching and now - self._active_at <= LEFT_ALONE_SECONDS
        return in_play or now < self._vision.watched_until or self.engine.shell.failing("reader")

    def _publish(self, now: float) -> None:
        shell = self.engine.shell
        in_game = shell.playing.view.seats if shell.playing else ()
        snapshot = Snapshot(
            view=self.engine.view,
            game=game_showing(shell),
            party=shell.party.name if shell.party else "",
            down=self.engine.gestures.down,
            colours=tuple(map(shell.plain_colour, (MONSTERS, *SEATS))),
            dice_sets=tuple(map(shell.colour, (MONSTERS, *SEATS))),
            sight=shell.sight,
            health=tuple(shell.health.values()),
            parties=tuple(map(self._card, shell.parties)),
            visit=self.engine.visit,
            refusals={screen: shell.why_not(screen) for screen in ("calibrate", "self-test")},
            unstored=shell.disk.unstored,
            music_volume=shell.volume * shell.music_volume,
            names=tuple(map(shell.name, SEATS)),
            usual_names=shell.parties[0].names if shell.parties else {},
            joined=shell.seats,
            phones=shell.phones.seated,
            asking=shell.phones.asking,
            on_buttons=tuple(seat for seat in shell.seats if seat in shell.seating.on_buttons),
            in_game=tuple(shown.seat for shown in in_game),
            bots=tuple(shown.seat for shown in in_game if shown.bot),
        )
        if snapshot != self.snapshot:
            self.snapshot = snapshot
            self._published_at = now
            for outlet in self.audience:
                outlet.put(snapshot)

    def _card(self, party: Party) -> PartyCard:
        """A card is made again only when its party has changed."""
        if party.id not in self._cards or self._cards[party.id][0] is not party:
            try:
                summary = self.engine.games[party.game].summarise(party.saved, ()).named(party.names)
            except Exception as error:
                self.engine.on_error(error)
                summary = Summary((("Records", "cannot be read"),))
            self._cards[party.id] = party, PartyCard(party.id, party.game, party.name, summary)
        return self._cards[party.id][1]
