"""The whole state of the box: who has joined, the game at the table, and the box's own screens above it."""

from collections.abc import Mapping

from device.events import Change, DiceSets, Health, Phones, Reach, Sight, Try
from device.party import Party
from device.ports import PartName
from device.shell.effects import ReportStored
from device.shell.spare_dice import SpareWatch
from game.contract import MONSTERS, AnyGame, Dice, Press, Tick
from game.kit.menu import is_back
from game.kit.screens import Effects, Screen, ScreenState
from game.kit.undo import Session
from game.value import Value, replace
from game.view import SEATS, BoxScreen, Option, Panel, Seat, SeatView, View

NO_DICE = ""  # as the colour of the monsters: the table has chosen that the box rolls them
USUAL_COLOURS = {MONSTERS: "black", 1: "red", 2: "blue", 3: "green", 4: "yellow", 5: "purple"}
DICE_A_SET = 5


class Playing(Value):
    """The game at the table."""

    party: str  # its id; empty in a trial
    game: str
    session: Session
    view: View
    sight: Sight | None = None  # the camera's last report that was passed on to the game
    dice: Dice = Dice(0.0, ())  # that sight, in the form that the game got it
    spare_watch: SpareWatch = SpareWatch()
    recording: bool = False
    # The last tick, if it did nothing. It is recorded only if another input comes straight after it.
    idle_tick: Tick | None = None


class Trial(Value):
    """A quest being tried from the workshop. It is neither saved nor recorded.

    `seats`, `playing` and `screens` are what the table had before, and gets back afterwards.
    """

    request: Try
    seats: tuple[Seat, ...]
    playing: Playing | None
    screens: tuple[Screen["Shell"], ...]
    first_clock: int | None = None  # the seconds on its clock when that first showed
    seconds_played: int = 0


class StandIn(Value):
    """A key or a button that is being pressed for a phone that is away."""

    presses: int
    until: float  # the seat is away again from then on, unless it is pressed again


class Seating(Value):
    """What has been done about tonight's seats, beyond what the phones themselves report."""

    stand_ins: dict[Seat, StandIn] = {}
    vacated: frozenset[Seat] = frozenset()  # its phone left the table, but the game still holds the seat
    on_buttons: frozenset[Seat] = frozenset()  # a key or a button has pressed it since a phone last came
    typed_names: dict[Seat, str] = {}  # from the set-up page, since the box started


class Disk(Value):
    """Where the disk and the shell disagree."""

    unreadable: frozenset[str] = frozenset()  # the ids of stored parties that must not be written over
    unstored: tuple[Change, ...] = ()  # changes that have been made, but are not yet on the disk


class Shell(ScreenState, kw_only=True):
    games: Mapping[str, AnyGame]
    seed: int = 0
    seats: tuple[Seat, ...] = ()
    playing: Playing | None = None
    trial: Trial | None = None
    parties: tuple[Party, ...] = ()  # the most recently played first
    disk: Disk = Disk()
    colours: dict[Seat, str] = {}  # the name of each owner's set of dice, where it is known
    old_colours: dict[Seat, str] | None = None  # while calibrating: those to go back to if it is cancelled
    dice_sets: DiceSets | None = None  # None until the reader has started
    asked_for_dice: frozenset[Seat] = frozenset()  # the owners who were asked, and have shown none
    volume: float = 1.0
    music_volume: float = 1.0  # as a share of `volume`
    leds_per_seat: int = 8
    health: dict[PartName, Health] = {}
    stuck: tuple[Seat, ...] = ()
    sight: Sight | None = None
    long_look: bool = False  # the reader has been at work on one frame for a noticeable time
    die_width: float = 0.0  # in pixels on the table's plane
    reach: Reach = "nobody"
    pairing_url: str = ""
    on_laptop: bool = False  # there is no box: the buttons are keys, gamepads and phones
    phones: Phones = Phones()
    seating: Seating = Seating()

    def has(self, part: PartName) -> bool:
        return part in self.health and self.health[part].ok

    def failing(self, part: PartName) -> bool:
        """Unlike `not has`, this is false for a part that is switched off or has not reported yet."""
        return part in self.health and not self.health[part].ok

    def without_health_of(self, part: PartName) -> "Shell":
        """As if that part had never reported."""
        return replace(self, health={name: health for name, health in self.health.items() if name != part})

    @property
    def uses_camera(self) -> bool:
        """True even while it is lost. A table that plays without one is told nothing about cameras."""
        return "camera" in self.health

    @property
    def reads_dice(self) -> bool:
        return self.has("camera") and not self.failing("reader")

    @property
    def party(self) -> Party | None:
        """The party at the table. Sitting down puts it first in `parties`."""
        return self.parties[0] if self.playing and not self.trial else None

    @property
    def under_way(self) -> bool:
        return self.playing is not None and self.playing.view.status != "between"

    @property
    def timed(self) -> bool:
        return self.playing is not None and self.playing.view.status == "timed"

    @property
    def stood_in(self) -> set[Seat]:
        return {seat for seat, stand_in in self.seating.stand_ins.items() if self.now < stand_in.until}

    @property
    def on_phones(self) -> tuple[Seat, ...]:
        return tuple(phone.seat for phone in self.phones.seated if phone.seat not in self.stood_in)

    @property
    def without_dice(self) -> tuple[Seat, ...]:
        """The owners whose dice the box is to roll."""
        sets, seats = self.dice_sets, self._phones_without_dice
        are_unknown = bool(sets and sets.known) and not self._knows(self.colours.get(MONSTERS, ""))
        has_no_monsters = self.colours.get(MONSTERS) == NO_DICE or MONSTERS not in self.dice_owners
        return (MONSTERS, *seats) if are_unknown or has_no_monsters else seats

    @property
    def _phones_without_dice(self) -> tuple[Seat, ...]:
        on_phones = self.on_phones
        return tuple(phone.seat for phone in self.phones.seated if phone.no_dice and phone.seat in on_phones)

    @property
    def absent(self) -> tuple[Seat, ...]:
        away = {phone.seat for phone in self.phones.seated if not phone.here}
        return tuple(sorted((away - self.stood_in) | self.seating.vacated))

    @property
    def names(self) -> dict[Seat, str]:
        """The people's names: from their phones, the set-up page or the party, in that order."""
        tonight = self.seating.typed_names | {phone.seat: phone.name for phone in self.phones.seated}
        party = self.party
        if party is None:
            return tonight
        # A remembered name is dropped if its owner sits elsewhere tonight.
        remembered = {seat: name for seat, name in party.names.items() if name not in tonight.values()}
        return remembered | tonight

    def name(self, seat: Seat) -> str:
        return self.names.get(seat, "")

    def storing(self, change: Change, effects: Effects) -> "Shell":
        """Note a change that is on its way to the disk. The table is told of it once a Stored comes back."""
        effects.add(ReportStored(change))
        return replace(self, disk=replace(self.disk, unstored=(*self.disk.unstored, change)))

    def why_not(self, screen: str) -> str:
        """Why "calibrate", "self-test" or "try" cannot be opened now, or nothing."""
        if self.timed and not (screen == "try" and self.trial):
            return "Take a time-out first"
        if screen == "try" and self.calibrating:
            return "Finish calibrating first"
        if screen == "calibrate" and not self.reads_dice:
            return "There is no camera"
        return ""

    def colour(self, owner: Seat) -> str:
        """A seat whose dice are not known goes by its usual colour, if nobody else has that."""
        if known := self.colours.get(owner):
            return known
        usual = USUAL_COLOURS[owner]
        return "" if usual in self.colours.values() else usual

    def plain_colour(self, owner: Seat) -> str:
        """The colour that stands for this owner on the screens. Dice that are like another's give none."""
        colour = self.colour(owner)
        keeps_a_place = self.dice_sets is not None and colour in self.dice_sets.by_place
        return colour if _is_everyday_name(colour) and not keeps_a_place else ""

    @property
    def calibrating(self) -> bool:
        return self.old_colours is not None

    @property
    def dice_owners(self) -> tuple[Seat, ...]:
        """Everyone who may have real dice here. A saved game keeps its own seats, whoever has joined."""
        seats = self.seats or SEATS
        if self.playing and self.under_way:
            seats = tuple(each.seat for each in self.playing.view.seats if not each.bot) or seats
        without = self._phones_without_dice
        with_dice = tuple(seat for seat in seats if seat not in without)
        return (*with_dice, MONSTERS) if with_dice else ()

    @property
    def lacking_dice(self) -> tuple[Seat, ...]:
        """The owners at the table whose rolls the camera would not know for theirs."""
        wanted = (owner for owner in self.dice_owners if self.colours.get(owner) != NO_DICE)
        return tuple(owner for owner in wanted if not self._knows(self.colours.get(owner, "")))

    def _knows(self, colour: str) -> bool:
        """A reader that has learned no set still knows dice by the everyday names of their colours."""
        sets = self.dice_sets
        if sets and (sets.known or sets.lost):
            return colour in sets.known
        return _is_everyday_name(colour) if sets else bool(colour)

    @property
    def by_place(self) -> tuple[Seat, ...]:
        """The owners at the table who must keep their dice in a place of their own."""
        if not (self.dice_sets and self.dice_sets.by_place):
            return ()
        return tuple(owner for owner in self.dice_owners if self.colour(owner) in self.dice_sets.by_place)


def briefly(owner: Seat) -> str:
    """What to call the owner of some dice where there is no room for a name."""
    return "monsters" if owner == MONSTERS else f"P{owner}"


def _is_everyday_name(colour: str) -> bool:
    """Such as "red". The reader also gives sets such names as "white 2" and "mixed"."""
    return colour.isalpha() and colour != "mixed"


class ShellScreen(Screen[Shell]):
    def menu_view(self, shell: Shell, name: BoxScreen, title: str, *panels: Panel) -> View:
        seats = tuple(SeatView(seat, level=1, most=1) for seat in shell.seats)
        return self.with_menu(shell, View(name, title, panels=panels, seats=seats, box_screen=name))


def for_owner(*options: Option) -> tuple[Option, ...]:
    """The options, hidden from guests' phones."""
    return tuple(replace(option, owner_only=True) for option in options)


class Message(ShellScreen):
    """A screen that only shows something. Any press closes it."""

    def step(self, shell: Shell, event: object, effects: Effects) -> Shell:
        if isinstance(event, Press) or is_back(event):
            effects.cue("back")
            return shell.close()
        return shell
