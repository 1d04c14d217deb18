"""The whole state of a game night: the party's campaign, the quest on the table, and the screens."""

from functools import cached_property
from typing import Literal

from game.contract import MONSTERS, Choose, Conditions, Dice, Part, Press
from game.fungeon.deck.library import Library
from game.fungeon.dungeon.dungeon import Dungeon
from game.fungeon.rules.attempt import Attempt
from game.fungeon.rules.campaign import Campaign, Plan
from game.fungeon.scene import Beat
from game.kit.guards import TapGuard
from game.kit.screens import ScreenState
from game.value import Value, replace
from game.view import Seat

LINE_LETTERS = 29  # of news: one small line of the OLED, or two large ones
SHORTEST_NAME = 8  # letters; a longer name is cut where the OLED's line needs the room

READING_SECONDS = 8
DEAF_SECONDS = 1.0  # so that a second hold from the last screen does not choose unseen
NO_NOTE = (0, "")

Question = Literal["", "damage", "heal", "copy"]


class Reading(Value):
    """The clock waits, so that someone can read out a quest or a rule that is new to the party.

    It waits in the same way while a boss makes its entrance, which no tap can hurry.
    """

    since: float
    tapped: frozenset[Seat] = frozenset()
    rule: str = ""  # its name in teaching.py
    seconds: float = READING_SECONDS
    entrance: bool = False

    @property
    def until(self) -> float:
        return self.since + self.seconds


class BoxRoll(Value):
    """Dice that the box has thrown, and that have not yet landed."""

    owner: Seat
    count: int  # the owner will then have this many, with those that were kept
    lands_at: float


class Live(Value):
    """What a dungeon under way needs that a save does not keep."""

    attempt: Attempt
    running_since: float = 0.0
    deadline: float | None = None  # when the clock reaches 0:00; None while it is stopped
    second_shown: int = 0  # what the clock last showed, so that each second is called only once
    guard: TapGuard = TapGuard()
    note: tuple[Seat, str] = NO_NOTE  # a seat and what it still needs, as the notice has it now
    copying: Seat | None = None  # the Bard, while asking whom to copy
    asked_at: float = 0.0
    answer_by: float = 0.0  # when the box answers "who?" itself
    mercy: bool = False  # the wait before a fatal heart has begun
    hurts: tuple[tuple[Seat, float], ...] = ()  # the hearts just lost, and when
    fuse_shown: int = 0  # what the fuse last showed, so that each second ticks only once
    reading: Reading | None = None
    free_taps: dict[Seat, float] = {}  # until when each seat that has yet to say "I have read it" may do so
    trouble: Part | None = None  # what failed in the last outage
    box_rolls: tuple[BoxRoll, ...] = ()
    kept_dice: frozenset[int] = frozenset()  # the ids of those that players have kept on their phones
    thought_at: float = 0.0  # when the companions last looked at the table
    beats: tuple[Beat, ...] = ()  # the last few
    boss_share: float | None = None  # of its health, when the table was last shown it


class State(ScreenState, dict=True):  # `dict` is for `cached_property`
    campaign: Campaign
    seats: tuple[Seat, ...]  # who has joined, and any companion; a dungeon under way keeps its own heroes
    library: Library
    conditions: Conditions
    lying: Dice = Dice(0.0, ())  # every die that the camera sees, dead or alive
    live: Live = Live(Attempt(0.0, 0.0))
    waiting: tuple[Press | Choose | Dice, ...] = ()  # inputs that must let a fuse or a bust go first
    sitting_out: frozenset[Seat] = frozenset()  # between dungeons, those who were dropped from the last
    companions: tuple[Seat, ...] = ()  # the seats that bots will play in the next dungeon
    props_ticked: dict[str, bool] = {}  # changes to the props, until the box has stored them

    @property
    def cannot_press(self) -> frozenset[Seat]:
        """No screen waits for these seats: stuck buttons, players who have gone, and companions."""
        dungeon = self.campaign.dungeon
        in_play = dungeon is not None and dungeon.outcome == "running"
        companions = self.dungeon.companions if in_play else self.companions
        return self.sitting_out.union(self.conditions.stuck, companions)

    @cached_property
    def box_rolled(self) -> frozenset[Seat]:
        """The owners whose dice the box rolls. With no camera to read them, that includes the monsters."""
        dungeon = self.campaign.dungeon
        owners = frozenset(self.conditions.box_rolls + (dungeon.companions if dungeon else ()))
        if not self.conditions.camera or self.campaign.plan.box_rolls_monsters:
            return owners | {MONSTERS}
        return owners

    @property
    def campaign_with_greens(self) -> Campaign:
        """The campaign with a note of who is green, so that they still are when play is taken up again."""
        dungeon, attempt = self.dungeon, self.live.attempt
        if not attempt.green or dungeon.damage or dungeon.current.stage_began is None:
            return self.campaign
        seen, held = tuple(sorted(attempt.seen)), tuple(sorted(attempt.held))
        current = replace(dungeon.current, seen_green=seen, held_green=held)
        return replace(self.campaign, dungeon=replace(dungeon, current=current))

    @cached_property
    def dungeon(self) -> Dungeon:
        assert self.campaign.dungeon is not None
        return self.campaign.dungeon

    @property
    def deck(self) -> Library:
        """What may be dealt just now."""
        people = set(self.seats) - set(self.companions)
        with_real_dice = people - set(self.conditions.box_rolls)
        deck = self.library.for_so_many(len(people), len(with_real_dice))
        if not with_real_dice:
            deck = deck.without_real_dice()
        elif not self.conditions.camera:
            deck = deck.without_camera()
        elif self.conditions.by_place:
            deck = deck.for_dice_in_places(self.seats, self.conditions.by_place)
        return deck.without_real_monsters() if MONSTERS in self.box_rolled else deck

    @cached_property
    def camera_can_judge(self) -> bool:
        """Whether the camera works, and can tell whose dice are whose in this stage."""
        return self.conditions.camera and not self.dungeon.stage.confuses(self.conditions.by_place)

    @cached_property
    def question(self) -> Question:
        """What the box is asking "who?" about."""
        if self.live.copying:
            return "copy"
        if self.dungeon.healing:
            return "heal"
        return "damage" if self.dungeon.owed else ""

    def name(self, seat: Seat) -> str:
        """Such as "Ana" or "P1", cut short enough to share a line with another."""
        return self.whole_name(seat)[:SHORTEST_NAME]

    def whole_name(self, seat: Seat) -> str:
        return "Bot" if seat in self.dungeon.companions else self.conditions.name(seat)

    def called(self, seat: Seat, words: str = "") -> str:
        """Such as "Ana needs a 3", or "P1 Wizard needs a 3". If that is too long, the number goes."""
        name, character = self.conditions.name(seat), self.dungeon.hero(seat).character.title()
        if seat in self.dungeon.companions:
            name = "Bot"
        elif seat in self.conditions.named:
            return f"{name[: max(SHORTEST_NAME, LINE_LETTERS - len(words) - 1)]} {words}".strip()
        whole = f"{name} {character} {words}".strip()
        return whole if len(whole) <= LINE_LETTERS else f"{character} {words}"

    def with_campaign(self, campaign: Campaign) -> "State":
        return replace(self, campaign=campaign)

    def with_plan(self, plan: Plan) -> "State":
        return replace(self, campaign=replace(self.campaign, plan=plan))

    def with_dungeon(self, dungeon: Dungeon | None) -> "State":
        return replace(self, campaign=replace(self.campaign, dungeon=dungeon))

    def with_live(self, live: Live) -> "State":
        return replace(self, live=live)

    def with_attempt(self, attempt: Attempt) -> "State":
        return replace(self, live=replace(self.live, attempt=attempt))
