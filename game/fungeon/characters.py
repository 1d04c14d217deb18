"""The seven classes. The numbers are this project's own, and a pack may replace them."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from game.value import Value

ClassId = Literal["barbarian", "paladin", "cleric", "ranger", "bard", "rogue", "wizard"]
CLASSES: tuple[ClassId, ...] = get_args(ClassId)
MOST_HEARTS = 7  # what an LED bar can show beside its status pixel

Costs = Annotated[tuple[Annotated[int, Meta(ge=1, le=99)], ...], Meta(max_length=6)]


class Character(Value):
    hearts: Annotated[int, Meta(ge=1, le=MOST_HEARTS)]
    heart_costs: Costs  # XP for each locked heart, in the order in which they are bought
    use_costs: Costs  # likewise for each locked use of the ability
    uses: Annotated[int, Meta(ge=0, le=9)] = 1

    def __post_init__(self) -> None:
        if self.hearts + len(self.heart_costs) > MOST_HEARTS:
            raise ValueError(
                f"a bar shows at most {MOST_HEARTS} hearts: lower hearts, or shorten heart_costs"
            )


CHARACTERS: dict[ClassId, Character] = {
    "barbarian": Character(5, heart_costs=(3, 5), use_costs=(3, 5)),
    "paladin": Character(5, heart_costs=(3, 5), use_costs=(4, 6)),
    "cleric": Character(4, heart_costs=(4, 6), use_costs=(4, 6)),
    "ranger": Character(4, heart_costs=(4, 6), use_costs=(4, 6)),
    "bard": Character(3, heart_costs=(4, 6), use_costs=(5, 7)),
    "rogue": Character(3, heart_costs=(4, 6), use_costs=(3, 5)),
    "wizard": Character(3, heart_costs=(4, 6), use_costs=(3, 5)),
}

ABILITIES: dict[ClassId, str] = {
    "barbarian": "Smash a monster die",
    "paladin": "Skip the quest",
    "cleric": "Heal two hearts",
    "ranger": "Place or remove a die",
    "bard": "Copy another class",
    "rogue": "One die fewer for all",
    "wizard": "One die is wild",
}
