"""`funguys bots`."""

import json

import pytest
from typer.testing import CliRunner

from device.cli.main import app
from game.refusal import Refusal


def bots(*arguments):
    return CliRunner().invoke(app, ["funguys", "bots", *map(str, arguments)], catch_exceptions=False)


def test_json_has_a_line_a_game_whose_scores_add_up():
    lines = [json.loads(line) for line in bots("--players", 3, "--games", 4, "--json").stdout.splitlines()]
    assert [len(line["seats"]) for line in lines] == [3] * 4
    for seats in (line["seats"] for line in lines):
        assert all(
            seat["score"] == seat["recipes"] + seat["tokens"] // 2 - seat["reserved"] for seat in seats
        )
        assert max(seat["recipes"] for seat in seats) >= 35


def test_a_seed_gives_the_same_games_and_another_gives_others():
    first, again, other = (bots("--games", 2, "--seed", seed, "--json").stdout for seed in (1, 1, 2))
    assert first == again != other


def test_the_figures_are_printed():
    names = [line[:34].strip() for line in bots("--games", 1).stdout.splitlines()[1:]]
    assert names[:3] == ["Rounds", "Wins by seat, from the squishy", "Bids made"]
    assert len(names) == 5


def test_an_owners_list_is_played_and_one_that_stalls_is_refused(tmp_path):
    cards = tmp_path / "cards.toml"
    recipes = 'recipes = [{ needs = ["any", "any"], points = 1, copies = %d }]\n'
    cards.write_text(recipes % 4 + 'mushrooms = [{ shows = ["pink"], copies = 20 }]')
    [line] = bots("--cards", cards, "--games", 1, "--json").stdout.splitlines()
    assert sum(seat["recipes"] for seat in json.loads(line)["seats"]) == 4
    cards.write_text(
        recipes % 99 + 'mushrooms = [{ shows = ["pink"] }, { action = "squishy", copies = 299 }]'
    )
    with pytest.raises(Refusal, match="200 rounds"):
        bots("--cards", cards, "--games", 1)
