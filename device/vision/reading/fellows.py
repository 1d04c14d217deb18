"""What the other dice of its set say of a lone spot or a logo."""

from collections.abc import Sequence

from device.vision.reading.classifier import Reading, may_be_half_a_two
from device.vision.reading.colours import difference
from device.vision.reading.networks import EMBLEM, NUMERAL
from device.vision.reading.pips import count_pips

SAME_SIZE = 1.2  # the dice of a set are measured as within this many times each other's size
LIKELY_ONE = 0.75  # the certainty from which a 1 counts among dice like it
MAYBE_NUMERAL = 0.1  # the belief in a numeral from which a logo with no pips about is not trusted


def with_ones_vouched_for(readings: Sequence[Reading]) -> list[Reading]:
    """A lone spot may be on a key or a token, but not if a sure die of the same size and colour is about."""

    def has_a_fellow(one: Reading) -> bool:
        return any(
            not die.doubt
            and 1 / SAME_SIZE < die.pose.size / one.pose.size < SAME_SIZE
            and difference(die.colour, one.colour) < 1
            for die in readings
        )

    def is_vouched_for(one: Reading) -> bool:
        is_likely = (one.face, one.doubt) == (1, "unclear") and one.certainty >= LIKELY_ONE
        return (
            is_likely and not may_be_half_a_two(one) and count_pips(one.close_up) == 1 and has_a_fellow(one)
        )

    return [die._replace(doubt="") if is_vouched_for(die) else die for die in readings]


def may_be_a_numeral(logo: Reading, readings: Sequence[Reading]) -> bool:
    """A die with a logo has pips on its other faces, and so do the rest of its set."""
    alike = [die for die in readings if die is not logo and difference(die.colour, logo.colour) < 1]
    with_pips = sum(die.face < EMBLEM and not die.doubt for die in alike)
    numerals = sum(die.face == NUMERAL for die in alike)
    return numerals > with_pips or (with_pips < 2 and logo.numeral > MAYBE_NUMERAL)
