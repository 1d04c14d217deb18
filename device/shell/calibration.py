"""Calibration from the buttons: the empty tray, then each seat's dice, then the monsters'.

Nothing is replaced until the last step. If the screens are left in another way, the old calibration stands.
A set that a game has asked for is stored at once if it replaces none, so that no power cut loses it.
"""

from device.events import Advice, Learned, SeenDie, Verdict
from device.shell.dice import CURES
from device.shell.effects import DropCalibration, KeepCalibration, LearnEmblem, LearnSet, LearnTray, Prefer
from device.shell.state import DICE_A_SET, NO_DICE, Message, Shell, ShellScreen, briefly, for_owner
from game.contract import MONSTERS, STRAYED, Choose, Press, Say
from game.kit.menu import BACK, Cursor
from game.kit.screens import Effects
from game.value import replace
from game.view import SEATS, Meanings, Option, Seat, SeatView, Text, View

HANDFUL_SECONDS = 1.5  # the dice of one roll all come to rest within this
TAKEN = Advice(
    "These look like a set just shown. Use other dice.", "Two seats cannot share a colour of dice."
)
KEEP_TO_PLACES = Advice(
    "Keep your dice in your own place", "Some sets look alike, so the box knows them by where they lie."
)
# A die with one of these doubts has been plainly seen, so the reader can learn it or say why it cannot.
PLAINLY_SEEN = ("", "colour", "emblem", "numeral", "slanted", STRAYED)
GO_ON = Meanings("go on", "go on", "go on")
Verdicts = tuple[tuple[Seat, Verdict], ...]


def learn_dice(shell: Shell, owners: tuple[Seat, ...], after_tray: bool = False) -> Shell:
    """Ask each of these owners to roll. Without a camera, do nothing."""
    if not (owners and shell.reads_dice):
        return shell
    # Sets whose places are lost are given up, an absent player's too, since they would claim others' dice.
    lost = shell.dice_sets.lost if shell.dice_sets else ()
    colours = {owner: colour for owner, colour in shell.colours.items() if colour not in lost}
    question = RollSet(owners, shell.now, after_tray, camera_moved=bool(lost) and not after_tray)
    return replace(_begun(shell), colours=colours).open(question)


def cancel_if_left(shell: Shell, effects: Effects) -> Shell:
    """Put the old calibration back if its screens have closed before the last step."""
    if shell.old_colours is None:
        return shell
    if any(isinstance(screen, ClearTray | RollSet | AskEmblem) for screen in shell.screens):
        return shell
    effects.add(DropCalibration())
    return replace(shell, colours=shell.old_colours, old_colours=None).flash("Calibration is unchanged")


def _begun(shell: Shell) -> Shell:
    """Remember the colours to go back to, unless this calibration has done so already."""
    return replace(shell, old_colours=shell.colours) if shell.old_colours is None else shell


def _store(shell: Shell, effects: Effects) -> Shell:
    swapped_out = frozenset((shell.old_colours or {}).values()) - set(shell.colours.values())
    effects.add(KeepCalibration(swapped_out), Prefer("colours", shell.colours))
    return replace(shell, old_colours=shell.colours)


def _only_adds_sets(shell: Shell) -> bool:
    return (shell.old_colours or {}).items() < shell.colours.items()


def _finish(shell: Shell, effects: Effects, last: "RollSet") -> Shell:
    shell = replace(_store(shell, effects), old_colours=None).close()
    if last.places_needed:
        effects.add(Say(KEEP_TO_PLACES.brief))
        shell = shell.open(Advising(KEEP_TO_PLACES))
    return shell.open(ShowVerdicts(last.verdicts)) if last.verdicts else shell


class ClearTray(ShellScreen):
    asked: bool = False  # the reader is learning the tray, and will answer with a Learned

    def step(self, shell: Shell, event: object, effects: Effects) -> Shell:
        if not (isinstance(event, Learned) and self.asked):
            return super().step(shell, event, effects)
        if event.ok:
            shell = learn_dice(shell.close(), shell.dice_owners, after_tray=True)
        else:
            shell = shell.show(ClearTray())
        return _advise(shell, event.advice, effects)

    def options(self, shell: Shell) -> tuple[Option, ...]:
        return for_owner(Option("empty", "It is empty"), Option(BACK, "Cancel"))

    def choose(self, shell: Shell, option: str, event: Press | Choose, effects: Effects) -> Shell:
        if option == BACK:
            return shell.close()
        if not self.asked:
            effects.add(LearnTray())
        return _begun(shell).show(ClearTray(asked=True))

    def view(self, shell: Shell) -> View:
        words = "Learning the tray…" if self.asked else "Clear the tray, hands too"
        shown = self.menu_view(shell, "clear tray", "Calibrate", Text(words))
        return replace(shown, watching=True)


class RollSet(ShellScreen):
    owners: tuple[Seat, ...]  # whose dice are still to be learnt; the first rolls now
    since: float  # dice that had come to rest by then are not theirs
    after_tray: bool = False  # this is a whole calibration, not a question from a game
    learnt: tuple[str, ...] = ()  # the colours given out so far
    before: "RollSet | None" = None  # where "Redo" goes back to
    asked: bool = False  # the reader is learning this set, and will answer with a Learned
    verdicts: Verdicts = ()
    places_needed: bool = False  # a set that was just shown is told apart by its place
    camera_moved: bool = False  # the owners are asked because their places have been lost

    def step(self, shell: Shell, event: object, effects: Effects) -> Shell:
        if isinstance(event, Learned) and self.asked:
            if not event.ok or event.colour in self.learnt:
                return _advise(self.restarted(shell), event.advice or (TAKEN,), effects)
            if event.emblem_seen:
                return shell.show(AskEmblem(self, event))
            return self.accept(shell, event, effects)
        if self._has_no_dice(shell) and not self.asked:
            return self._next_set(shell, "", effects)
        offered = self._offered(shell)
        if len(offered) == DICE_A_SET and not self.asked:
            ids = tuple(die.id for die in offered)
            effects.add(LearnSet(ids, shell.colours.get(self.owners[0], ""), self._others(shell)))
            return shell.show(replace(self, asked=True))
        return super().step(shell, event, effects)

    def accept(self, shell: Shell, learned: Learned, effects: Effects) -> Shell:
        """Anyone whose dice turn out to look like these must show their own place too."""
        twins = tuple(
            owner
            for owner in shell.dice_owners
            if owner not in (*self.owners, *shell.by_place)
            and shell.colours.get(owner) in set(learned.by_place).difference(self.learnt)
        )
        places_needed = self.places_needed or learned.colour in learned.by_place
        question = replace(self, owners=self.owners + twins, places_needed=places_needed)
        shell = question._next_set(shell, learned.colour, effects, learned.verdict)
        return _advise(shell, learned.advice, effects)

    def options(self, shell: Shell) -> list[Option]:
        """Players hold out of habit once they have rolled, so the first option does no harm."""
        options = [Option("again", self._call_to_roll(shell))]
        if self.owners[0] == MONSTERS:
            place = 1 if self._rolled(shell) else 0
            options.insert(place, Option("box rolls", "The box rolls them"))
        if self.before:
            options.append(Option("redo", "Redo the last set"))
        in_sight = {die.colour for die in shell.sight.dice} if shell.sight else set()
        by_place = shell.dice_sets.by_place if shell.dice_sets else ()
        for colour in sorted(in_sight.difference(self.learnt, by_place)):
            options.append(Option(f"use {colour}", f"Use the {colour} dice"))
        if self.owners[0] != MONSTERS:
            options.append(Option("skip", "Skip this set"))
        if self._may_cancel(shell):
            options += [Option("finish", "Skip the rest"), Option(BACK, "Cancel")]
        else:
            options.append(Option(BACK, "Skip the rest"))
        # A whole calibration is the owner's business, but guests may answer a game's question about dice.
        return [*for_owner(*options)] if self.after_tray else options

    def choose(self, shell: Shell, option: str, event: Press | Choose, effects: Effects) -> Shell:
        match option:
            case "again":
                return self.restarted(shell)
            case "redo" if self.before:
                return self.before.restarted(shell)
            case "back" if self._may_cancel(shell):
                return shell.close()
            case "back" | "finish":
                return _finish(shell, effects, self)
            case "box rolls":
                shell = replace(shell, colours=shell.colours | {MONSTERS: NO_DICE})
                return self._next_set(shell, "", effects)
            case "skip":
                return self._next_set(shell, "", effects)
        return self._next_set(shell, option.removeprefix("use "), effects)

    def view(self, shell: Shell) -> View:
        owner = self.owners[0]
        shown = View(
            screen=f"roll {owner}",
            title=f"{_who(shell, owner)}: roll {DICE_A_SET} dice",
            panels=(Text(self._how_it_goes(shell)),),
            seats=tuple(self._seat_view(seat) for seat in shell.seats or SEATS),
            watching=True,
            box_screen="roll dice",
        )
        return self.with_menu(shell, shown)

    def _has_no_dice(self, shell: Shell) -> bool:
        """A player may say so on their phone after being asked. If all do, there are no monsters either."""
        owner = self.owners[0]
        return owner in shell.without_dice and owner not in shell.dice_owners

    def _call_to_roll(self, shell: Shell) -> str:
        """The chosen option is the OLED's only large line, so it says whose roll this is."""
        if self.asked or shell.long_look:
            return "Learning…"
        if self._rolled(shell):
            return "Roll again"
        if self.owners[0] == MONSTERS:
            return "Roll the monsters"
        return f"{_who(shell, self.owners[0])}: roll now"

    def _how_it_goes(self, shell: Shell) -> str:
        if self.asked or shell.long_look:
            return "Leave the dice where they lie"
        count = len(self._offered(shell))
        doubts = {die.doubt for die in self._rolled(shell)}
        if "slanted" in doubts and count != DICE_A_SET:  # tops are being missed, or sides taken for tops
            return "Raise the camera; roll again"
        if count > DICE_A_SET:
            return "Too many: one seat at a time"
        if "numeral" in doubts:
            return CURES["numeral"]
        if count:
            unsure = shell.sight.unsure if shell.sight else ()
            is_stuck = any(die.since > self.since and die.doubt == "cocked" for die in unsure)
            return f"I see {count} of {DICE_A_SET}" + (". Roll them again" if is_stuck else "")
        if self.camera_moved:
            return "Camera moved. Roll in place"
        if self.owners[0] == MONSTERS and self.places_needed:
            return "In a place of their own"
        return "In your own place" if self.places_needed else "In front of you; any logo up"

    def _seat_view(self, seat: Seat) -> SeatView:
        if seat == self.owners[0]:
            return SeatView(seat, mark="asked", lamp=True)
        if seat in self.owners:
            return SeatView(seat, mark="waiting")
        return SeatView(seat, mark="done", level=7, most=7)

    def _may_cancel(self, shell: Shell) -> bool:
        """Whether going back throws away what has been learned, or keeps it.

        Sets are kept if a game asked for them, or if there is no earlier calibration to return to.
        """
        return self.after_tray and bool(shell.old_colours or not self.learnt)

    def restarted(self, shell: Shell) -> Shell:
        return shell.show(replace(self, asked=False, since=shell.now, cursor=Cursor()))

    def _rolled(self, shell: Shell) -> list[SeenDie]:
        """The dice that have come to rest since this seat was asked, whether or not their colour is known."""
        seen = (*shell.sight.dice, *shell.sight.unsure) if shell.sight else ()
        new = [die for die in seen if die.since > self.since]
        plain = [die for die in new if die.doubt in PLAINLY_SEEN]
        # Unclear dice count too, or the owner of a set that is hard to read would never be told so.
        with_unclear = plain + [die for die in new if die.doubt == "unclear"]
        return with_unclear if len(with_unclear) <= DICE_A_SET else plain

    def _offered(self, shell: Shell) -> list[SeenDie]:
        """The new dice. Where others have rolled too, those that are nobody's yet, or the latest handful."""
        dice = self._rolled(shell)
        if len(dice) <= DICE_A_SET:
            return dice
        nobodys = [die for die in dice if die.doubt or die.colour not in self.learnt]
        if len(nobodys) == DICE_A_SET:
            return nobodys
        latest = max(die.since for die in dice)
        return [die for die in dice if die.since > latest - HANDFUL_SECONDS]

    def _others(self, shell: Shell) -> tuple[str, ...]:
        """The sets of the other owners at the table. Those who are still to roll may have swapped theirs."""
        settled = (
            owner for owner in shell.dice_owners if owner not in self.owners and owner in shell.colours
        )
        return tuple(dict.fromkeys((*self.learnt, *(shell.colours[owner] for owner in settled))))

    def _next_set(self, shell: Shell, colour: str, effects: Effects, verdict: Verdict = "") -> Shell:
        """Give this owner the colour, if any. A player at the table who had it must show other dice."""
        owner, *rest = self.owners
        if colour:
            effects.cue("green")
            losers = [other for other, theirs in shell.colours.items() if theirs == colour and other != owner]
            rest += [other for other in losers if other in shell.dice_owners and other not in rest]
            kept = {other: theirs for other, theirs in shell.colours.items() if other not in losers}
            shell = replace(shell, colours=kept | {owner: colour})
            plain = shell.plain_colour(owner)
            shell = shell.flash(f"{_who(shell, owner)}: " + (f"{plain} dice" if plain else "dice learned"))
        elif owner != MONSTERS and owner in shell.lacking_dice:
            shell = shell.flash(f"{_who(shell, owner)}: hold when done")
        learnt = (*self.learnt, colour) if colour else self.learnt
        verdicts = (*self.verdicts, (owner, verdict)) if verdict else self.verdicts
        following = replace(self, owners=tuple(rest), learnt=learnt, before=self, verdicts=verdicts)
        if not rest:
            return _finish(shell, effects, following)
        if not self.after_tray and _only_adds_sets(shell):
            shell = _store(shell, effects)
        return following.restarted(shell)


class AskEmblem(ShellScreen):
    roll: RollSet
    learned: Learned

    def options(self, shell: Shell) -> list[Option]:
        """Players hold out of habit once they have rolled, so the first option does no harm."""
        options = [
            Option(BACK, "Roll again"),
            Option("6", "It is the 6"),
            Option("1", "It is the 1"),
            Option("0", "There is no logo"),
        ]
        return [*for_owner(*options)] if self.roll.after_tray else options

    def choose(self, shell: Shell, option: str, event: Press | Choose, effects: Effects) -> Shell:
        if option == BACK:
            return self.roll.restarted(shell)
        effects.add(LearnEmblem(self.learned.colour, int(option)))
        return self.roll.accept(shell, self.learned, effects)

    def view(self, shell: Shell) -> View:
        shown = self.menu_view(shell, "emblem", "I see a logo", Text("Which number is it?"))
        return replace(shown, watching=True)


class ShowVerdicts(Message):
    verdicts: Verdicts

    def view(self, shell: Shell) -> View:
        names = {
            grade: ", ".join(briefly(owner) for owner, verdict in self.verdicts if verdict == grade)
            for grade in ("good", "fair", "poor")
        }
        words = " ".join(f"{grade.capitalize()}: {sets}." for grade, sets in names.items() if sets)
        title = "Some dice may fail" if names["poor"] else "These dice will do"
        shown = View(
            "verdicts", title, panels=(Text(words),), choices=(Option(BACK, "Go on"),), box_screen="verdicts"
        )
        return self.with_meanings(shell, shown, GO_ON)


class Advising(Message):
    advice: Advice

    def view(self, shell: Shell) -> View:
        choices, panels = (Option(BACK, "Go on"),), (Text(self.advice.brief),)
        name = f"advice {len(shell.screens)}"
        shown = View(name, "Take note", panels=panels, choices=choices, watching=True, box_screen="advice")
        return self.with_meanings(shell, shown, GO_ON)


def _advise(shell: Shell, advice: tuple[Advice, ...], effects: Effects) -> Shell:
    if advice:
        effects.cue("alert")
    return shell.open(*(Advising(each) for each in reversed(advice)))


def _who(shell: Shell, owner: Seat) -> str:
    return "Monsters" if owner == MONSTERS else shell.name(owner) or f"Seat {owner}"
