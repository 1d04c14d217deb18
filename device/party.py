"""A named party as the box keeps it. What is inside `saved` is its game's business alone."""

from typing import Any

from game.contract import Checkpoint
from game.refusal import Refusal
from game.value import Value

MOST_NAME_LETTERS = 24


class Party(Value):
    id: str
    game: str
    name: str
    seats: tuple[int, ...]
    saved: Any  # the game's Value on its way to the store; plain JSON data on its way back
    checkpoints: tuple[Checkpoint, ...] = ()
    playing: bool = False  # it was at the table when last saved, so the box starts with it


def party_name(typed: str) -> str:
    """The name with its spaces tidied, or a Refusal."""
    name = " ".join(typed.split())
    if not 0 < len(name) <= MOST_NAME_LETTERS or not name.isprintable():
        raise Refusal(
            f"{typed[:40]!r} cannot be a party's name: use 1 to {MOST_NAME_LETTERS} printable letters"
        )
    return name
