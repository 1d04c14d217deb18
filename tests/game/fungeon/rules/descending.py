"""Parties in the Descent, for its tests."""

from game.fungeon.quests.modifier import Modifier
from game.fungeon.rules.campaign import Campaign, Plan
from game.fungeon.rules.descent import deal_floor, start_run
from game.fungeon.screens.quest import enter_dungeon
from game.kit.screens import Effects
from game.value import replace
from tests.rigs.dungeon import Table, fungeon

ALIKE = (4, 4, 4, 1, 2)
LIBRARY = fungeon().library
MODIFIERS: dict[str, Modifier] = {each.id: each for each in (*LIBRARY.curses, *LIBRARY.relics)}


def campaign(*classes, seed=0, timings=(), **plan):
    """One that has just begun a run."""
    seats = dict(enumerate(classes or ("barbarian", "wizard"), 1))
    return start_run(Campaign(seed, classes=seats, plan=Plan(descent=True, **plan), timings=tuple(timings)))


def dealt(start, *quests, **run):
    start = replace(start, run=replace(start.run, **run))
    return deal_floor(start, LIBRARY, list(map(LIBRARY.find, quests)))


def later(dungeon, seconds):
    return replace(dungeon, seconds_left=dungeon.seconds_left - seconds)


def on_a_floor(*party, quests, children=(), curse=None, relics=(), floor=1):
    """A table in the first of these quests, at pace 1. The curse and the relics are given by their ids."""
    table = Table(*party, quests=quests, floor=floor, settle=0)
    start = replace(table.night.campaign, plan=replace(table.night.campaign.plan, children=children))
    start = dealt(
        start, *quests, curse=MODIFIERS.get(curse), relics=tuple(MODIFIERS[each] for each in relics)
    )
    table.change_state(enter_dungeon(replace(table.night, campaign=start), Effects()))
    table.wait(2)
    return table


def roll_alike(table):
    for seat in table.seats:
        table.roll(seat, *ALIKE)
    table.wait(1.1)
