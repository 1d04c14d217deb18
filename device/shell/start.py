"""The shell as the box starts: the stored parties and preferences, and play that a power cut broke off."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

import msgspec

from device.party import Party, revive
from device.shell.effects import Effect
from device.shell.playing import sit_down, under_way
from device.shell.state import Shell, Turn
from game.contract import AnyGame
from game.value import replace
from game.view import Seat


class Preferences(msgspec.Struct):
    """What the box menu and calibration have set. Other stored keys are not the shell's."""

    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] | None = None
    colours: dict[Seat, str] | None = None


def start(
    games: Mapping[str, AnyGame], shell: Shell, parties: Iterable[Party], stored: Mapping[str, Any]
) -> tuple[Shell, list[Effect]]:
    preferences = msgspec.convert(stored, Preferences, str_keys=True)
    shell = replace(
        shell,
        volume=shell.volume if preferences.volume is None else preferences.volume,
        colours=preferences.colours or shell.colours,
    )
    for party in parties:
        try:
            shell = replace(shell, parties=(*shell.parties, revive(games[party.game], party)))
        except (KeyError, msgspec.ValidationError):
            shell = replace(shell, unreadable=shell.unreadable | {party.id}).tell(
                "A party's save is unreadable"
            )
    for party in shell.parties:
        if party.playing:
            turn = Turn(games)
            resumed = sit_down(replace(shell, seats=party.seats), party, turn)
            if under_way(resumed, turn):
                return resumed, turn.effects
    return shell, []
