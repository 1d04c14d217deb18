"""Finding the camera's slant takes a Pi some seconds, and the players are told that the box is at work."""

import pytest

from device.events import Requested
from tests.rigs.story import Story, deal_dungeon


def view_during_a_look(story, monkeypatch, seconds):
    """The reader's next frame takes this long, while the loop goes on."""
    reader, views = story.box.vision._reader, []
    see = reader.see

    def see_slowly(frame):
        monkeypatch.setattr(reader, "see", see)
        story.box.loop.turn(story.box.plan.clock() + seconds)
        views.append(story.view)
        return see(frame)

    monkeypatch.setattr(reader, "see", see_slowly)
    story.until(lambda: views)
    return views[0]


@pytest.mark.parametrize(("seconds", "notice"), [(0.3, ""), (0.9, "Looking closely…")])
def test_a_long_look_is_told_while_it_lasts(tmp_path, monkeypatch, seconds, notice):
    with Story(tmp_path, drawn=True) as story:
        story.wait(5)
        story.box.post(Requested("calibrate"))
        story.wait(0.2)
        assert view_during_a_look(story, monkeypatch, seconds).notice == notice
        story.wait(1.5)
        assert story.view.notice != "Looking closely…"


def test_a_player_whose_dice_are_being_looked_at_is_no_longer_asked_to_roll(tmp_path, monkeypatch):
    with Story(tmp_path, drawn=True) as story:
        story.box.post(Requested("calibrate"))
        story.wait(1)
        story.hold(1)
        story.until(lambda: story.view.screen == "roll 1")
        assert story.view.menu.options[0].label == "Seat 1: roll now"
        assert view_during_a_look(story, monkeypatch, 0.9).menu.options[0].label == "Learning…"


def test_it_never_takes_the_place_of_a_quest(tmp_path, monkeypatch):
    deal_dungeon(tmp_path)
    with Story(tmp_path) as story:
        story.enter()
        assert view_during_a_look(story, monkeypatch, 0.9).notice != "Looking closely…"
        assert story.shell.timed
