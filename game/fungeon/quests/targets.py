"""A requirement as a row of dice and a few words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.fungeon.quests.hands import FACES, Hand
from game.fungeon.quests.needs import Faces, Flick, Layout, Together

NUMBERS = ("no", "one", "two", "three", "four", "five")
ROW_DICE = 9  # the most that stand side by side on the OLED
LETTERS_TO_A_DIE = 2.5

VERSUS = {
    "match": "match every monster",
    "beat": "tie or beat each monster",
    "outscore": "total {total} or more",
    "equal": "total exactly {total}",
    "avoid": "show none of their numbers",
    "seven": "pair each monster to make 7",
    "between": "all dice from {low} to {high}",
}


class Target(NamedTuple):
    row: tuple[str, ...]  # the items of a DiceRow
    words: str


def pips(faces: Sequence[int]) -> tuple[str, ...]:
    return tuple(map(str, faces))


def horde_row(horde: Hand) -> tuple[str, ...]:
    return tuple(f"m{face}" for face in horde)


def _marked(marks: str) -> tuple[str, ...]:
    return tuple(f"[{mark}]" for mark in marks)


def _listed(faces: Sequence[int]) -> str:
    *others, last = pips(faces)
    return f"{', '.join(others)} or {last}" if others else last


def of_faces(need: Faces, dice: int, horde: Hand, fewer: int) -> Target:
    """A plain target shrinks for the Rogue; one of several parts stays whole, with a note beside it."""
    parts = list(_parts(need, dice, horde, 0))
    return next(_parts(need, dice, horde, fewer)) if len(parts) == 1 else _joined(parts, "+", ", ")


def _joined(parts: Sequence[Target], sign: str, comma: str) -> Target:
    rows = list(dict.fromkeys(part.row for part in parts if part.row))
    row = tuple(item for each in rows for item in (sign, *each))[1:]
    width = sum(1 if _is_die(item) else len(item) / LETTERS_TO_A_DIE for item in row)
    return Target(row if width <= ROW_DICE else rows[0] * (sign == "+"), comma.join(p.words for p in parts))


def _is_die(item: str) -> bool:
    return item.removeprefix("m") in pips(FACES) or item.endswith("]")


def _parts(need: Faces, dice: int, horde: Hand, fewer: int) -> Iterator[Target]:
    if need.versus:
        words = VERSUS[need.versus].format(total=sum(horde), low=min(horde), high=max(horde))
        yield Target(horde_row(horde), words)
    if need.show or need.count:
        yield from _shown(need, fewer)
    if need.only:
        yield Target(("all", *pips(need.only)), f"every die {_listed(need.only)}")
    if need.none:
        yield Target(("no", *pips(need.none)), f"not one {_listed(need.none)}")
    if need.alike:
        yield _alike(need.groups, fewer)
    if need.run:
        length = need.run - fewer
        words = "a straight: 1-5 or 2-6" if length == 5 else f"any {NUMBERS[length]} in a row"
        yield Target(pips(FACES[:length]), words)
    if need.different:
        count = need.different - fewer
        yield Target(_marked("ABCDE"[:count]), f"{NUMBERS[count]} different numbers")
    if need.total or need.at_least or need.at_most:
        yield _total(need, dice, fewer)
    yield from (of_faces(part, dice, horde, 0) for part in need.all)
    if need.any:
        yield _joined([of_faces(part, dice, horde, 0) for part in need.any], "or", ", or ")
    if need.unless:
        yield Target((), f"not {of_faces(need.unless, dice, horde, 0).words}")


def _shown(need: Faces, fewer: int) -> Iterator[Target]:
    if len(set(need.show)) > 1:
        words = (
            f"any {NUMBERS[len(need.show) - fewer]} of these"
            if fewer
            else "roll " + "-".join(pips(need.show))
        )
        yield Target(pips(need.show), words)
    elif need.show:
        yield _count(len(need.show) - fewer, need.show[:1])
    if need.count:
        yield _count(need.count - fewer, need.of)


def _count(count: int, faces: Sequence[int]) -> Target:
    if len(faces) == 1:
        return Target(pips(faces) * count, f"{NUMBERS[count]} {faces[0]}{'s' * (count > 1)}")
    return Target((f"{count} of", *pips(faces)), f"{NUMBERS[count]} showing {_listed(faces)}")


def _alike(groups: Sequence[int], fewer: int) -> Target:
    if len(groups) == 1:
        count = groups[0] - fewer
        return Target(
            _marked("A" * count), {1: "any die", 2: "a pair"}.get(count) or f"{NUMBERS[count]} alike"
        )
    most, rest = sorted(groups, reverse=True)
    words = {(2, 2): "two pairs", (3, 2): "a full house"}.get((most, rest))
    return Target(_marked("A" * most + "B" * rest), words or f"{most} alike and {rest} alike")


def _total(need: Faces, dice: int, fewer: int) -> Target:
    if need.total:
        sign, words = f"= {need.total}", f"exactly {need.total}"
    elif need.at_least and need.at_most:
        sign, words = f"= {need.at_least}-{need.at_most}", f"{need.at_least} to {need.at_most}"
    elif need.at_least:
        sign, words = f"= {need.at_least}+", f"{need.at_least} or more"
    else:
        sign, words = f"< {(need.at_most or 0) + 1}", f"{need.at_most} or less"
    return Target(("[]",) * (dice - fewer) + ("[?]",) * fewer + (sign,), f"total {words}")


def of_together(need: Together, dice: int, fewer: int, lead: Hand, tally: int) -> Target:
    """`lead` is the Lead's hand, once it is all seen; `tally` is the party's shared number so far."""
    blanks = ("[]",) * (dice - fewer)
    if need.lead:
        row = pips(lead) or ("[?]",) * dice
        if need.lead == "copy":
            return Target(row, "copy the Lead's dice")
        return Target(("no", *dict.fromkeys(row)) if lead else ("no", *row), "none of the Lead's numbers")
    if need.count:
        count = need.count
        return Target((f"{count} x", *pips(need.of)), f"{count} between you: {tally} so far")
    if need.total:
        return Target((*blanks, f"... = {need.total}"), f"all dice added up: {tally} now")
    if not need.by_face:
        sign, words = ("=", "all reach the same total") if need.same else ("<", "totals rise from the Lead")
        return Target((*blanks[:3], sign, *blanks[:3]), words)
    count = (need.alike or dice) - fewer
    ours, theirs = _marked("A" * count), _marked(("A" if need.same else "B") * count)
    sign, words = (
        ("=", "all the same number")
        if need.same
        else ("<", "rising from the Lead")
        if need.rising
        else ("not", "each a different number")
    )
    return Target((*ours, sign, *theirs) if count < 5 else ours, f"{_alike([count], 0).words}, {words}")


def of_layout(need: Layout, dice: int, fewer: int) -> Target:
    row = pips(need.faces) or ("[]",) * (dice - (need.shape == "ring" and not need.shared))
    each = f"{NUMBERS[dice - fewer]} each"
    match need.shape:
        case "line" if need.mixed:
            return Target(_marked("ABCABC"), f"{each}, one line, no colour beside itself")
        case "line":
            ordered = "line them up in this order" if len(set(need.faces)) > 1 else "line them up"
            return Target(row, f"{each}, all in one line" if need.shared else ordered)
        case "ring":
            middle = "m[]" if need.shared else str(need.centre or "[]")
            words = f"{each}: ring the monster" if need.shared else "a ring round the middle die"
            return Target((*row, "round", middle), words)
        case "huddle":
            return Target(row, f"{each}, all in one huddle" if need.shared else "huddle them close")
        case "spread":
            return Target(
                tuple(item for die in row for item in ("...", die))[1:], f"{each}, none near another"
            )
        case "couples":
            return Target(
                ("[A]", "[B]", "...", "[B]", "[C]"), f"{each}, in couples of two colours, well apart"
            )


def of_flick(need: Flick, dice: int) -> Target:
    flicked = "flick a die" if dice == 1 else f"flick {NUMBERS[dice]} dice"
    match need.goal:
        case "near":
            return Target(("[]",) * dice + ("-->", "[?]", "m[]"), f"{flicked} to stop beside a monster")
        case "between":
            return Target(("[]",) * dice + ("-->", "m[]", "[?]", "m[]"), f"{flicked} to stop between them")
        case "knock":
            return Target(("[]", "-->", "m[]", "-->"), "flick to knock every monster flying")
