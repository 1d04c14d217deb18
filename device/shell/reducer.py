"""The shell's step and view: each event goes to the screen on top, or else to the game."""

from collections.abc import Callable, Mapping
from typing import Any

from device.events import Health, Learned, PairingUrl, Renamed, Requested, Sight
from device.party import same_name
from device.shell import box_menu, calibration, joining, self_test, state
from device.shell.dice import with_sight
from device.shell.effects import Effect, Save
from device.shell.playing import forward, keep_informed
from device.shell.state import ClearTray, ScreenInput, SelfTest, Shell, Turn
from game.contract import HOST, AnyGame, Choose, Cue, Press, Tick, Undo
from game.value import Value, replace
from game.view import Seat, View

REMINDER_SECONDS = 30  # how often, between dungeons, the table hears that nothing is being saved


class Stuck(Value):
    seats: tuple[Seat, ...]


Event = ScreenInput | Health | Requested | Renamed | Stuck | PairingUrl

SCREENS: dict[
    type, tuple[Callable[[Shell, Any, ScreenInput, Turn], Shell], Callable[[Shell, Any, Turn], View]]
] = {
    state.Joining: (joining.step_joining, joining.view_joining),
    state.GameChoice: (joining.step_game, joining.view_game),
    state.PartyChoice: (joining.step_party, joining.view_party),
    state.NameChoice: (joining.step_name, joining.view_name),
    state.BoxMenu: (box_menu.step_menu, box_menu.view_menu),
    state.Pairing: (box_menu.step_notice, box_menu.view_pairing),
    state.PoweringOff: (box_menu.step_powering_off, box_menu.view_powering_off),
    state.ClearTray: (calibration.step_tray, calibration.view_tray),
    state.RollSet: (calibration.step_set, calibration.view_set),
    state.Advising: (box_menu.step_notice, calibration.view_advice),
    state.SelfTest: (self_test.step, self_test.view),
}


def step(games: Mapping[str, AnyGame], shell: Shell, event: Event) -> tuple[Shell, list[Effect]]:
    turn = Turn(games)
    match event:
        case Health():
            shell = _health(shell, event, turn)
        case Stuck(seats):
            for seat in set(seats) - set(shell.stuck):
                shell = shell.tell(f"Button {seat} is stuck" if seat != HOST else "The host button is stuck")
                turn.add(Cue("alert"))
            shell = replace(shell, stuck=seats)
        case PairingUrl(url):
            shell = replace(shell, pairing_url=url)
        case Renamed():
            shell = _rename(shell, event, turn)
        case Requested():
            shell = _open(shell, event)
        case _:
            shell = _input(shell, event, turn)
    return keep_informed(shell, turn), turn.effects


def _input(shell: Shell, event: ScreenInput, turn: Turn) -> Shell:
    if isinstance(event, Sight):
        shell = with_sight(shell, event)
    elif not isinstance(event, Learned):
        shell = replace(shell, now=max(shell.now, event.at))
    if shell.screens:
        screen = shell.screens[-1]
        return SCREENS[type(screen)][0](shell, screen, event, turn)
    if isinstance(event, Press) and event.seat == HOST:
        return forward(shell, Undo() if event.gesture == "hold" else replace(event, gesture="long"), turn)
    if isinstance(event, Tick | Choose) or (isinstance(event, Press) and _at_table(shell, event.seat)):
        return forward(shell, event, turn)
    return shell


def _at_table(shell: Shell, seat: Seat) -> bool:
    shown = shell.playing.view.seats if shell.playing else ()
    return seat in shell.seats or any(each.seat == seat for each in shown)


def _health(shell: Shell, health: Health, turn: Turn) -> Shell:
    before = shell.health.get(health.part)
    shell = replace(shell, health=shell.health | {health.part: health})
    if health.part == "camera" and not health.ok:
        shell = replace(shell, sight=None)
    if not health.ok and (before is None or before.ok):
        turn.add(Cue("alert"))
    routine = health.ok and before is None and health.part != "saves"  # a part found at the start
    return shell.tell(health.brief) if health.brief and health != before and not routine else shell


def _rename(shell: Shell, renamed: Renamed, turn: Turn) -> Shell:
    if any(same_name(party.name, renamed.name) and party.id != renamed.party for party in shell.parties):
        return shell.tell("That name is taken")
    parties = tuple(
        replace(each, name=renamed.name) if each.id == renamed.party else each for each in shell.parties
    )
    turn.add(*(Save(party) for party in parties if party.id == renamed.party))
    return replace(shell, parties=parties)


def _open(shell: Shell, request: Requested) -> Shell:
    """The set-up page may not take the table away from people who are racing a clock."""
    clock = shell.playing.view.clock if shell.playing and not shell.screens else None
    if clock and clock.running:
        return shell.tell("Take a time-out first")
    if request.what == "calibrate" and not shell.has("camera"):
        return shell.tell("There is no camera")
    tests = (state.ClearTray, state.RollSet, state.Advising, state.SelfTest)
    shell = replace(shell, screens=tuple(screen for screen in shell.screens if not isinstance(screen, tests)))
    return shell.push(ClearTray() if request.what == "calibrate" else SelfTest(since=shell.now))


def view(games: Mapping[str, AnyGame], shell: Shell) -> View:
    if shell.screens or shell.playing is None:
        screen = shell.screens[-1]
        shown = SCREENS[type(screen)][1](shell, screen, Turn(games))
    else:
        shown = shell.playing.view
    seats = tuple(replace(seat, colour=shell.colour(seat.seat)) for seat in shown.seats)
    return replace(shown, seats=seats, notice=_notice(shell, shown))


def _notice(shell: Shell, shown: View) -> str:
    for text, until in shell.notices:
        if shell.now < until:
            return text
    if shown.notice:
        return shown.notice
    if shown.watching and shell.sight and shell.sight.trouble:
        return shell.sight.trouble
    racing = shown.clock is not None and shown.clock.running
    unsaved = "saves" in shell.health and not shell.has("saves")
    if unsaved and not racing and shell.now % REMINDER_SECONDS < state.NOTICE_SECONDS:
        return shell.health["saves"].brief
    return ""
