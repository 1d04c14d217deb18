"""The shell's step and view: an input goes to the screen on top, and other events change the shell itself."""

from device.events import (
    DiceSets,
    Health,
    Learned,
    Listening,
    PairingUrl,
    Reloaded,
    Renamed,
    Requested,
    Sight,
    Stored,
    SwitchedOff,
    Try,
)
from device.party import same_name
from device.ports import SAVING_PARTS
from device.shell import phones
from device.shell.box_menu import BoxMenu
from device.shell.calibration import Advising, ClearTray, RollSet, cancel_if_left, learn_dice
from device.shell.dice import with_sight
from device.shell.effects import Save
from device.shell.joining import Joining, without_countdown
from device.shell.missing_dice import ask_for_missing_dice
from device.shell.parties import NameChoice
from device.shell.playing import InGame, forward, keep_informed, sit_down, stand_up
from device.shell.self_test import SelfTest
from device.shell.state import Shell
from device.shell.trial import end_trial_if_over, start_trial
from game.contract import HOST, Ask, Choose, Outage, Press, Tick
from game.kit.screens import TELL_SECONDS, Effects, handle
from game.value import Value, replace
from game.view import Seat, View

REMINDER_SECONDS = 30  # how often, between dungeons, the table hears that nothing is being saved


class Started(Value):
    """The box has started. Play that a power cut broke off goes on."""


class Stuck(Value):
    seats: tuple[Seat, ...]


class LongLook(Value):
    """The reader has been at work on one frame for long enough to be noticed, or has now finished."""

    goes_on: bool


class Crashed(Value):
    """The game, or one of the box's screens, raised an exception."""


class Stalled(Value):
    """The box did not run for some seconds, as when a laptop sleeps."""

    since: float
    until: float


Input = Press | Choose | Tick | Sight | Learned
FromOwner = Requested | Renamed | Reloaded | Try
FromBox = (
    Health | SwitchedOff | Listening | PairingUrl | Stored | Started | Stuck | Crashed | Stalled | Outage
)
Event = Input | DiceSets | FromOwner | FromBox | LongLook | phones.PhoneEvent

CRASH = Health(
    "game",
    False,
    "Error: party set aside",
    "A fault in the box's program stopped play. The party is saved as it stood, and can be continued. "
    "To report the fault, send the box's log and the newest recording.",
)
STORED = {"rename": "The new name is saved", "unpair": "Every phone is unpaired"}
UNSTORED = {"rename": "Name not saved yet: retrying", "unpair": "Unpair not saved: retrying"}


def step(shell: Shell, event: Event, effects: Effects) -> Shell:
    match event:
        case Started():
            shell = _resume(shell, effects)
        case Crashed():
            shell = _health(stand_up(shell, effects), CRASH, effects).open(Joining()).tell(CRASH.brief)
        case Health():
            shell = _health(shell, event, effects)
        case SwitchedOff(part):
            shell = shell.without_health_of(part)
        case DiceSets() | LongLook() | Listening() | PairingUrl():
            shell = _take_note(shell, event)
        case Stuck(seats):
            shell = _stuck(shell, seats, effects)
        case _ if isinstance(event, phones.PhoneEvent):
            shell = phones.step(shell, event, effects)
        case Stored(change):  # changes are stored in the order in which they were made
            disk = replace(shell.disk, unstored=shell.disk.unstored[1:])
            shell = replace(shell, disk=disk).tell(STORED[change])
        case Stalled():
            shell = _time_out(shell, event, effects)
        case Outage():
            shell = forward(shell, event, effects)
        case Requested() | Renamed() | Reloaded() | Try():
            shell = _obey_owner(shell, event, effects)
        case _:
            shell = _give_to_screen(shell, event, effects)
    return _follow_up(shell, effects)


def _take_note(shell: Shell, news: DiceSets | LongLook | Listening | PairingUrl) -> Shell:
    """Facts that the shell only keeps, for its screens to show."""
    match news:
        case DiceSets():
            return replace(shell, dice_sets=news)
        case LongLook(goes_on):
            return replace(shell, long_look=goes_on)
        case Listening(reach):
            return replace(shell, reach=reach)
        case PairingUrl(url):
            return replace(shell, pairing_url=url)


def _follow_up(shell: Shell, effects: Effects) -> Shell:
    """What any event may have made necessary."""
    shell = keep_informed(cancel_if_left(shell, effects), effects)
    shell = end_trial_if_over(shell)
    for ask in [effect for effect in effects if isinstance(effect, Ask)]:
        effects.remove(ask)
        shell = _take_over(shell, ask)
    return ask_for_missing_dice(shell, effects)


def _give_to_screen(shell: Shell, event: object, effects: Effects) -> Shell:
    if isinstance(event, Sight):
        was_clear = shell.sight is None or not (shell.sight.trouble or shell.sight.knocked)
        shell = with_sight(shell, event)
        if (event.trouble or event.knocked) and was_clear:  # dice may go unseen, as when the light goes out
            shell = forward(shell, Outage(max(shell.now, event.at), event.at, "camera"), effects)
    return handle(shell, event, effects, home=lambda shell, _: shell.open(Joining()))


def _obey_owner(shell: Shell, event: FromOwner, effects: Effects) -> Shell:
    match event:
        case Requested():
            return _open(shell, event)
        case Renamed():
            return _rename(shell, event, effects)
        case Reloaded(games):
            return replace(shell, games=games)
        case Try():
            return start_trial(shell, event, effects)


def _take_over(shell: Shell, ask: Ask) -> Shell:
    """Open the screen of the box that the game has asked for."""
    if ask.what in ("dice", "new dice"):
        return learn_dice(shell, shell.dice_owners if ask.what == "new dice" else shell.lacking_dice)
    if ask.what == "party name":
        return shell.open(NameChoice())
    return shell.open(BoxMenu() if ask.what == "box menu" else Joining())


def _stuck(shell: Shell, seats: tuple[Seat, ...], effects: Effects) -> Shell:
    for seat in set(seats) - set(shell.stuck):
        shell = shell.tell(f"Button {seat} is stuck" if seat != HOST else "The host button is stuck")
        effects.cue("alert")
    return replace(shell, stuck=seats)


def _resume(shell: Shell, effects: Effects) -> Shell:
    """Go back to the party that was at the table, if it was in the middle of play."""
    for party in shell.parties:
        if not party.playing:
            continue
        its_effects = Effects()
        resumed = sit_down(replace(shell, seats=party.seats), party, its_effects)
        if resumed.under_way:
            effects.add(*its_effects)
            return resumed
    return shell


def _time_out(shell: Shell, stall: Stalled, effects: Effects) -> Shell:
    """Stop the clock as the host button would. If that fails, go on from the save as after a power cut."""
    if not shell.timed:
        return shell
    shell = replace(forward(shell, Press(stall.since, HOST, "long", stall.since), effects), now=stall.until)
    if shell.timed and shell.party:
        shell = sit_down(shell, shell.party, effects)
    shell = forward(shell, Outage(stall.until, stall.until, "power"), effects)
    return shell.flash("The box slept: time-out")


def _health(shell: Shell, health: Health, effects: Effects) -> Shell:
    before = shell.health.get(health.part)
    if not health.ok and not shell.failing(health.part):
        effects.cue("alert")
    shell = replace(shell, health=shell.health | {health.part: health})
    if health.part in ("camera", "reader") and not health.ok:
        shell = replace(shell, sight=None)
    found_at_start = health.ok and before is None and health.part != "saves"
    if not health.brief or health == before or found_at_start:
        return shell
    # Older news of the same part is no longer true, so it is not shown.
    notices = tuple(each for each in shell.notices if not before or each.text != before.brief)
    return replace(shell, notices=notices).tell(health.brief)


def _rename(shell: Shell, renamed: Renamed, effects: Effects) -> Shell:
    if any(same_name(party.name, renamed.name) and party.id != renamed.party for party in shell.parties):
        return shell.tell("That name is taken")
    parties = tuple(
        replace(each, name=renamed.name) if each.id == renamed.party else each for each in shell.parties
    )
    effects.add(*(Save(party) for party in parties if party.id == renamed.party))
    return replace(shell, parties=parties).storing("rename", effects)


def _open(shell: Shell, request: Requested) -> Shell:
    """The set-up page may not take the table away from people who are racing a clock."""
    if refusal := shell.why_not(request.what):
        return shell.flash(refusal)
    others = without_countdown(
        each for each in shell.screens if not isinstance(each, ClearTray | RollSet | Advising | SelfTest)
    )
    return replace(shell, screens=(*others, ClearTray() if request.what == "calibrate" else SelfTest()))


def view(shell: Shell) -> View:
    shown = shell.screen.view(shell)
    names, absent = shell.names, shell.absent
    seats = tuple(
        replace(
            each,
            colour=shell.plain_colour(each.seat),
            name=names.get(each.seat, ""),
            absent=each.seat in absent,
        )
        for each in shown.seats
    )
    notice = _notice(shell, shown)
    is_news = shown.notice_is_news or notice != shown.notice
    return replace(shown, seats=seats, notice=notice, notice_is_news=is_news)


def game_showing(shell: Shell) -> str:
    """The id of the game, unless one of the box's own screens is on top."""
    return shell.playing.game if shell.playing and isinstance(shell.screen, InGame) else ""


def _notice(shell: Shell, shown: View) -> str:
    """There is room for one line of news, so these are tried in order of urgency."""
    if shown.fuse and shown.fuse.resting and shown.notice:  # it says how to save a heart, so it comes first
        return shown.notice
    if shell.notice:
        return shell.notice.text
    if shown.notice:
        return shown.notice
    if shown.watching and shell.sight and shell.sight.trouble:
        return shell.sight.trouble
    if shown.watching and shell.long_look and shown.status != "timed":
        return "Looking closely…"
    faults = [shell.health[part].brief for part in SAVING_PARTS if shell.failing(part)]
    if not faults or shown.status == "timed":
        return ""
    if shell.now % REMINDER_SECONDS < TELL_SECONDS:
        return faults[0]
    return UNSTORED[shell.disk.unstored[0]] if shell.disk.unstored else ""
