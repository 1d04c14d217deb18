"""A named party as the box keeps it. What is inside `saved` is its game's business alone."""

import unicodedata
from typing import Any

import msgspec

from game.contract import AnyGame, Checkpoint
from game.refusal import Refusal
from game.value import Value, replace

MOST_NAME_LETTERS = 24
EMOJI_JOINER = "\u200d"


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
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not 0 < len(name) <= MOST_NAME_LETTERS or not name.replace(EMOJI_JOINER, "").isprintable():
        raise Refusal(
            f"{typed[:40]!r} cannot be a party's name: use 1 to {MOST_NAME_LETTERS} printable letters"
        )
    return name


def same_name(one: str, other: str) -> bool:
    """Whatever the case, the spacing or the way in which a letter is encoded."""
    first, second = (
        unicodedata.normalize("NFKC", " ".join(name.split())).casefold() for name in (one, other)
    )
    return first == second


def revive(game: AnyGame, party: Party) -> Party:
    """The party with its game's own Values in place of plain JSON data. May raise a ValidationError."""

    def typed(saved: Any) -> Any:
        return msgspec.convert(saved, game.saved_type, str_keys=True)

    checkpoints = tuple(replace(each, saved=typed(each.saved)) for each in party.checkpoints)
    return replace(party, saved=typed(party.saved), checkpoints=checkpoints)
