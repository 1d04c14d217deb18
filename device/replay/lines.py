"""The lines of a script, as people write them and as the box records them."""

from typing import Annotated, Any

from msgspec import Meta

from device.party import Party
from game.contract import Checkpoint, Choose, Conditions, Dice, Die, Input, Press, Setup, Tick, Undo
from game.value import Value
from game.view import Seat

RECORDING_FORMAT = 1

Face = Annotated[int, Meta(ge=1, le=6)]
Button = Annotated[int, Meta(ge=0, le=5)]  # 0 is the host's
Widths = Annotated[float, Meta(ge=0, le=1000)]


class Placed(Value):
    face: Face
    x: Widths
    y: Widths


class OneDie(Value):
    """One die is rolled or moved, and the others of its colour lie as they were."""

    colour: str
    number: Annotated[int, Meta(ge=1, le=10)]  # its place in the colour's last `dice` line, from 1
    face: Face
    x: Widths | None = None
    y: Widths | None = None


class DiceChange(Value, omit_defaults=True):
    """A recorded Dice input, as its difference from the last."""

    at: float
    came: tuple[Die, ...] = ()
    gone: tuple[int, ...] = ()
    doubts: tuple[tuple[Seat | None, str], ...] = ()

    def applied_to(self, last: Dice) -> Dice:
        dice = (*(die for die in last.dice if die.id not in self.gone), *self.came)
        return Dice(self.at, tuple(sorted(dice, key=lambda die: die.id)), self.doubts)


class Line(Value, omit_defaults=True):
    """Any line of a script but the first."""

    t: Annotated[float, Meta(ge=0)]
    dice: dict[str, Annotated[tuple[Face | Placed, ...], Meta(max_length=10)]] | None = None
    die: OneDie | None = None
    press: Button | None = None
    release: Button | None = None
    choose: str | None = None
    camera: bool | None = None


class Opening(Value):
    """The first line of a recording. It holds the quests in play, so it needs no pack."""

    game: str
    recording: int
    setup: Setup
    saved: Any
    checkpoints: tuple[Checkpoint, ...] = ()


class Recorded(Value, omit_defaults=True):
    """A later line of a recording: one input just as the game got it, so that it plays out the same."""

    t: float
    input: Press | Choose | Tick | Conditions | None = None
    seen: DiceChange | None = None
    undo: bool = False  # by the host button


def opening_line(party: Party, setup: Setup) -> Opening:
    return Opening(party.game, RECORDING_FORMAT, setup, party.saved, party.checkpoints)


def recorded_line(now: float, event: Input | Undo, last: Dice) -> Recorded:
    t = round(now, 3)
    if isinstance(event, Undo):
        return Recorded(t, undo=True)
    if isinstance(event, Dice):
        before, after = set(last.dice), set(event.dice)
        came = tuple(die for die in event.dice if die not in before)
        gone = tuple(die.id for die in last.dice if die not in after)
        return Recorded(t, seen=DiceChange(event.at, came, gone, event.doubts))
    return Recorded(t, input=event)
