"""What a new dungeon takes from the party's plan, and what the party remembers of it."""

import pytest

from game.fungeon.rules.campaign import Campaign, Plan
from game.fungeon.rules.dungeon import HouseRules
from game.fungeon.rules.records import Records
from game.fungeon.rules.setting_up import RECENT_QUESTS, set_up
from game.value import replace
from tests.game.fungeon.rules.descending import LIBRARY


def party(dungeons=0, seed=0, **plan):
    classes = {1: "barbarian", 2: "wizard"}
    return Campaign(seed, classes=classes, plan=Plan(**plan), records=Records(dungeons=dungeons))


def dealt(campaign):
    return set_up(campaign, LIBRARY, 0)


def test_a_printed_card_has_no_lead_or_penalty_that_the_box_knows_and_is_passed_by_everyone():
    card = dealt(party(deck="printed")).dungeon.quest
    assert (card.name, card.say, card.stages[0].say) == ("Printed card", "Flip a card!", "Flip a card!")
    assert (card.lead, card.penalty, card.stages[0].seats) == (0, 0, (1, 2))


@pytest.mark.parametrize(("deck", "dexterity", "reading"), [("dice", False, True), ("printed", True, False)])
def test_the_plans_deck_house_rules_and_time_to_read_reach_the_dungeon(deck, dexterity, reading):
    house = HouseRules(shield=False)
    dungeon = dealt(party(deck=deck, house=house, reading=True)).dungeon
    assert {quest.family == "dexterity" for quest in dungeon.quests} == {dexterity}
    assert (dungeon.house, dungeon.reading) == (house, reading)


@pytest.mark.parametrize(
    ("dungeons", "extras", "met"), [(0, True, False), (1, True, True), (1, False, False)]
)
def test_the_extra_quests_come_from_the_second_dungeon_on_if_they_are_wanted(dungeons, extras, met):
    ids = {each for seed in range(5) for each in dealt(party(dungeons, seed, extras=extras)).recent}
    assert bool(ids & LIBRARY.extras) == met


def test_each_dungeon_moves_the_seed_on_and_joins_the_recent_quests():
    before = replace(party(), recent=("old",) * RECENT_QUESTS)
    after = dealt(before)
    ids = tuple(quest.id for quest in after.dungeon.quests)
    assert after.recent == (*before.recent[len(ids) :], *ids)
    assert after.seed != before.seed


@pytest.mark.parametrize(("dungeons", "met", "after"), [(0, (), ()), (1, (), ("old",)), (1, ("a",), ("a",))])
def test_a_party_saved_with_no_list_of_quests_met_has_met_its_recent_ones(dungeons, met, after):
    assert dealt(replace(party(dungeons), recent=("old",), met=met)).met == after
