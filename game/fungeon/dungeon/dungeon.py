"""A dungeon as it lies on the table: the heroes, the pile of quests, the clock, and what is in force."""

from functools import cached_property
from typing import Literal

from game.fungeon.dungeon.floor import Floor
from game.fungeon.dungeon.parts import Claims, Clock, CurrentQuest, Deed, Hero, HouseRules, Log, Perils, Pile
from game.fungeon.quests.quest import Dealt, Stage
from game.fungeon.quests.situation import Powers
from game.value import Value, replace
from game.view import Seat

PLAYERS = range(2, 6)
FEWEST_QUESTS = 6
MOST_QUESTS = 99  # the OLED has room for two digits
SECONDS_A_QUEST = 30

Outcome = Literal["running", "won", "timeout", "death", "abandoned"]


class Dungeon(Value, dict=True):  # `dict` is for `cached_property`: a View asks for these a hundred times
    heroes: tuple[Hero, ...]
    pile: Pile
    clock: Clock
    house: HouseRules = HouseRules()
    started: bool = False
    outcome: Outcome = "running"
    damage: int = 0  # the hearts still to lose for the quest that has just failed
    healing: int = 0  # the hearts that a heal has yet to hand out
    current: CurrentQuest = CurrentQuest()
    claims: Claims = Claims()
    perils: Perils = Perils()
    log: Log = Log()
    floor: Floor | None = None  # only a floor of the Descent has this
    dropped: tuple[Hero, ...] = ()  # those whose players have gone for now; they are not among `heroes`
    companions: tuple[Seat, ...] = ()  # the heroes that bots play
    dice_rolled_by_box: int = 0  # so far; with the party's seed, this decides the next face

    # The heroes

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(hero.seat for hero in self.heroes)

    @property
    def dropped_seats(self) -> tuple[Seat, ...]:
        return tuple(hero.seat for hero in self.dropped)

    def hero(self, seat: Seat) -> Hero:
        return next(hero for hero in self.heroes + self.dropped if hero.seat == seat)

    def adjust(self, seat: Seat, hearts: int = 0, uses: int = 0) -> "Dungeon":
        """Add to one hero's hearts or uses. A negative number takes them away."""
        before = self.hero(seat)
        after = replace(before, hearts=before.hearts + hearts, uses=before.uses + uses)
        heroes = tuple(after if hero is before else hero for hero in self.heroes)
        dropped = tuple(after if hero is before else hero for hero in self.dropped)
        return replace(self, heroes=heroes, dropped=dropped)

    @property
    def everyone_is_alive(self) -> bool:
        return all(hero.hearts > 0 for hero in self.heroes)

    @property
    def owed(self) -> int:
        """The hearts that must be lost before play goes on."""
        return self.damage + len(self.perils.hits)

    # The quest on the table

    @cached_property
    def number(self) -> int:
        """The number of the quest on the table, from 1. A failed quest stays until its damage is dealt."""
        ended = len(self.pile.results)
        if self.damage:
            return ended
        return min(ended + 1, len(self.pile.quests))

    @cached_property
    def quest(self) -> Dealt:
        return self.pile.quests[self.number - 1]

    def with_quest(self, quest: Dealt) -> "Dungeon":
        """The same dungeon, with this in place of the quest on the table."""
        quests = list(self.pile.quests)
        quests[self.number - 1] = quest
        return replace(self, pile=replace(self.pile, quests=tuple(quests)))

    @cached_property
    def stage(self) -> Stage:
        return self.quest.stages[self.current.stage]

    def with_stage(self, stage: Stage) -> "Dungeon":
        """The same dungeon, with this in place of the stage on the table."""
        stages = list(self.quest.stages)
        stages[self.current.stage] = stage
        return self.with_quest(replace(self.quest, stages=tuple(stages)))

    @property
    def on_last_stage(self) -> bool:
        return self.current.stage + 1 == len(self.quest.stages)

    @cached_property
    def powers(self) -> Powers:
        claims = self.claims
        return Powers(wilds=len(claims.wilds), smashes=len(claims.smashes), fewer=claims.fewer + claims.eased)

    def with_seconds_left(self, seconds_left: float) -> "Dungeon":
        return replace(self, clock=Clock(self.clock.seconds, seconds_left))

    # XP and records

    @property
    def xp(self) -> int:
        """A win earns one for each completed quest. A loss earns half of that, rounded down."""
        if self.outcome == "running":
            return 0
        completed = self.pile.results.count("completed")
        return completed if self.outcome == "won" else completed // 2

    @property
    def mostly_held(self) -> bool:
        """Whether over a third of its dice quests were passed by button, although the camera worked."""
        dice_quests = [quest for quest, _ in self.pile.played if quest.judge == "camera"]
        return 3 * self.log.quests_held > len(dice_quests)

    def noting(self, deed: Deed) -> "Dungeon":
        return replace(self, log=replace(self.log, deeds=(*self.log.deeds, deed)))

    def as_assisted(self) -> "Dungeon":
        """The same dungeon, which can no longer set a best time."""
        return replace(self, log=replace(self.log, assisted=True))

    # Where a floor of the Descent differs from the rulebook

    @property
    def floor_number(self) -> int:
        """0 for a Classic dungeon."""
        return self.floor.number if self.floor else 0

    @property
    def penalty(self) -> int:
        """The hearts that failing the quest on the table would cost.

        On a floor each failure costs more than the last. Otherwise giving up would be cheaper than any fuse.
        """
        if self.floor is None:
            return self.quest.penalty
        return self.quest.penalty + self.pile.results.count("failed") * (len(self.heroes) - 1)

    @property
    def boss_must_be_fought(self) -> bool:
        """A floor's boss cannot be swapped, and the Paladin skips only one stage of it."""
        return self.floor is not None and self.quest.boss
