"""Every cue can be played, and told from the others."""

from typing import get_args

from device.ports import Note
from device.present.sound import notes
from game.contract import CueName

CUES = get_args(CueName)


def test_each_cue_has_its_own_tune_within_a_buzzers_range():
    assert len({notes(cue) for cue in CUES}) == len(CUES)
    assert all(note.hertz == 0 or 260 < note.hertz < 2100 for cue in CUES for note in notes(cue))


def test_only_the_end_of_a_game_takes_more_than_a_moment():
    lengths = {cue: sum(note.ms for note in notes(cue)) for cue in CUES}
    assert {cue for cue, ms in lengths.items() if ms > 700} == {"win", "lose"}
    assert max(lengths.values()) < 2000


def test_the_countdown_is_in_concert_pitch_and_starts_an_octave_up():
    assert notes("count") + notes("start") == (Note(440, 160), Note(880, 420))
