"""What shows that a die is still the same one, and what proves that it was rolled.

A rolled die hardly ever lands where it lay, at the same angle and with the same face. So a die that is found
as it was is the same die, unless there is proof that no hand, lamp or lens could have made.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from device.vision.following.changes import Changes
from device.vision.picture.arrays import Pixels
from device.vision.picture.close_ups import Pose, middle_of
from device.vision.picture.pyramid import Pyramid
from device.vision.reader import OVERLAP, Light
from device.vision.reading.classifier import Reading
from device.vision.reading.colours import Colour, difference, middle_colour, relit
from device.vision.reading.pips import sharpness

# Die sides within which two readings are at the same place. An unsure reading is placed less exactly.
SAME_PLACE, SAME_PLACE_IN_DOUBT = 0.14, 0.3
WORTH_TELLING = 0.08  # die sides; a smaller move is not reported
SAME_ANGLE = 0.3  # radians
SAME_LOOK = 0.85  # the correlation between two close-ups of one place
OTHER_COLOUR = 0.75  # in units of `colours.difference`, with shade allowed for
SMEARED = 0.62  # a die whose pips keep less of their sharpness than this has tumbled
OTHER_LIGHT = 0.1  # the light has changed if the floor's colour has, by this share
# How much a bare place may differ from the floor, as shares of its level: in tint, and in brightness.
FLOOR_SLACK, SHADE_SLACK = 0.035, 0.12
DEEPEST_SHADOW = 0.6  # as a share of the floor's level
SOME_FLOOR = 0.25  # as a share of a place


@dataclass(eq=False)
class Track:
    """One die, from when it is first found until it is rolled or taken away."""

    id: int
    pose: Pose  # where it came to rest, carried along by nudges
    told: Pose  # the pose that is reported: updated only after a real move, so it does not jitter
    since: float  # the earliest that it may have come
    found_at: float  # when its pixels last changed before it was found
    reading: Reading  # the latest
    best: Reading  # the best lit sure one, which names its face and colour
    light: Light  # when that was taken
    look: Pixels  # the close-up of `pose` then
    ground: Colour  # the floor about it then
    doubt: str  # empty while it is sure
    sharpness: float  # of the latest reading
    best_sharpness: float  # of any sure reading
    rested: bool = False  # it has lain still for long enough to count
    shown: bool = False  # it is in the Sight now
    lost_at: float | None = None  # when it went out of view, perhaps only under a hand
    empty_since: float | None = None  # from then on, its place has had the floor's colour
    bare_at: float | None = None  # when floor first showed where its top was, since it went out of view
    gone: bool = False  # its place was seen empty, or with another die

    @property
    def latest_pose(self) -> Pose:
        plain = self.rested and self.lost_at is None and not self.reading.doubt
        return self.reading.pose if plain else self.pose

    def move_to(self, pose: Pose) -> None:
        self.pose = pose
        if pose.apart(self.told) > WORTH_TELLING:
            self.told = pose

    def start_again(self, reading: Reading, evidence: "Evidence") -> None:
        """It is the same die, but seen so differently that its earlier looks are of no use."""
        self.pose = self.told = reading.pose
        self.reading = self.best = reading
        self.light, self.look = evidence.light, evidence.picture.close_up(reading.pose)
        self.ground = ground_about(evidence.changes, reading.pose, evidence.light.floor)
        self.sharpness = self.best_sharpness = sharpness(reading.close_up)
        self.doubt, self.shown, self.lost_at, self.empty_since = reading.doubt, self.rested, None, None


def _lies_at(reading: Reading, pose: Pose) -> bool:
    """Whether it has this place and angle. A 1 has any angle, since its round corners hardly show one."""
    same_angle = reading.face == 1 or pose.turned_from(reading.pose) < SAME_ANGLE
    return same_angle and pose.apart(reading.pose) < SAME_PLACE


def _is_lit_alike(then: Colour, now: Sequence[float]) -> bool:
    return all(abs(new - old) < OTHER_LIGHT * old + 3 for new, old in zip(now, then, strict=True))


def _shade_of(colour: Sequence[float], ground: Colour) -> float:
    """By how much the ground's colour must be multiplied to come nearest to this one."""
    (blue, green, red), (ground_blue, ground_green, ground_red) = colour, ground
    along = blue * ground_blue + green * ground_green + red * ground_red
    return along / (ground_blue**2 + ground_green**2 + ground_red**2 + 1)


def _gap(colour: Sequence[float], ground: Colour, shade: float) -> float:
    """The most by which a colour differs from the ground in this shade."""
    (blue, green, red), (ground_blue, ground_green, ground_red) = colour, ground
    return max(
        abs(blue - shade * ground_blue), abs(green - shade * ground_green), abs(red - shade * ground_red)
    )


def ground_about(changes: Changes, pose: Pose, floor: Colour) -> Colour:
    """The colour of the floor just round a die."""
    about = changes.thumbnail[changes.cells(pose, 1.5)][::2, ::2].reshape(-1, 3)
    like_floor = about[abs(about - np.array(floor)).max(1) < 0.3 * max(floor) + 8]
    return middle_colour(like_floor) if len(like_floor) > 8 else floor


@dataclass(frozen=True)
class Evidence:
    """What one frame says about the dice that were known before it."""

    picture: Pyramid
    changes: Changes
    light: Light
    at: float

    def same_die(self, track: Track, reading: Reading) -> bool:
        apart = track.pose.apart(reading.pose)
        if reading.doubt or track.best.doubt:
            return apart < SAME_PLACE_IN_DOUBT and reading.doubt != "rolling"
        if apart >= SAME_PLACE_IN_DOUBT or reading.face != track.best.face:
            return False
        # Its first pose may have been misjudged beside a finger, so the latest counts too.
        unmoved = any(_lies_at(reading, pose) for pose in (track.pose, track.latest_pose))
        return (
            (unmoved or self._looks_the_same(track))
            and not self._recoloured(track, reading)
            and not self._smeared(track, reading)
        )

    def is_only_shaded(self, track: Track, reading: Reading) -> bool:
        """A die that was read surely does not flicker into doubt when a shadow falls on it.

        But another may have come to its place, between two frames or while it was hidden.
        """
        unmoved = reading.face == track.best.face and track.pose.apart(reading.pose) < SAME_PLACE
        if track.doubt or reading.doubt == "covered" or not unmoved:
            return False
        return (track.lost_at is None or reading.doubt == "unclear") and self._same_colour(track, reading)

    def tumbles(self, track: Track, readings: Sequence[Reading]) -> bool:
        """Whether a lost die is seen tumbling where it lay.

        Fingers and a hunting lens smear a die too, so the rest of the picture must be still.
        """
        return any(
            reading.pose.apart(track.pose) < OVERLAP
            and (reading.doubt == "rolling" or (not reading.doubt and reading.face >= track.best.face))
            and self._same_colour(track, reading)
            for reading in readings
        ) and self.changes.only_at(track.pose, self.at)

    def looks_empty(self, track: Track, shade: float = 0.0) -> bool:
        """Whether its place is bare floor. Skin or a sleeve may be as dark, but seldom has its very tint."""
        ground, place = self._floor_and_place(track)
        mean, slack = cv2.mean(place)[:3], FLOOR_SLACK * max(ground) + 1.5
        its_shade = min(max(_shade_of(mean, ground), 1 - shade), 1 + shade)
        return _gap(mean, ground, its_shade) < slack and bool(abs(place - ground).max() < 8 * slack)

    def shows_some_floor(self, track: Track) -> bool:
        """Less than `looks_empty`: from aside, the place where its top was may show the die behind it."""
        ground, place = self._floor_and_place(track)
        floor = np.array(ground)
        shade = np.minimum(np.maximum(place @ (floor / (floor @ floor + 1)), DEEPEST_SHADOW), 1 + SHADE_SLACK)
        is_floor = abs(place - shade[..., None] * floor).max(2) < FLOOR_SLACK * max(ground) + 3
        return bool(np.count_nonzero(is_floor) >= SOME_FLOOR * is_floor.size)

    def _floor_and_place(self, track: Track) -> tuple[Colour, Pixels]:
        """The floor's colour in the present light, and the colours where the middle of the die was."""
        ground = relit(track.ground, track.light.floor, self.light.floor)
        return ground, self.changes.thumbnail[self.changes.cells(track.pose, 0.35)]

    def better_lit(self, track: Track, reading: Reading) -> bool:
        """Whether a shadow has left the die, in a room that is lit as it was."""
        return self._same_light(track) and max(reading.colour) > 1.15 * max(self._colour_now(track))

    def _looks_the_same(self, track: Track) -> bool:
        """A pose may be misjudged beside a finger or in a shadow, but the pips still lie where they did."""
        now, then = (middle_of(each, 0.64) for each in (self.picture.close_up(track.pose), track.look))
        return bool(cv2.matchTemplate(now, then, cv2.TM_CCOEFF_NORMED).max() > SAME_LOOK)

    def _recoloured(self, track: Track, reading: Reading) -> bool:
        """Whether a die of another colour has taken its place.

        The LED bars change a die's colour too, but either gradually or together with the floor about it.
        """
        if self._same_colour(track, reading) or not self._same_light(track):
            return False
        is_sudden = (
            track.lost_at is not None or difference(track.reading.colour, reading.colour) >= OTHER_COLOUR
        )
        return is_sudden and self._has_the_same_ground(track)

    def _has_the_same_ground(self, track: Track) -> bool:
        about = self.changes.thumbnail[self.changes.cells(track.pose, 1.5)].reshape(-1, 3)
        return sum(_is_lit_alike(track.ground, each) for each in about.tolist()) >= SOME_FLOOR * len(about)

    def _smeared(self, track: Track, reading: Reading) -> bool:
        """Whether its sharpness changed at a stroke. A lens that drifts out of focus changes it slowly."""
        if track.doubt or track.lost_at is not None:
            return False
        softer, sharper = sorted((track.sharpness, sharpness(reading.close_up)))
        return softer < SMEARED * sharper and self.changes.only_at(track.pose, self.at)

    def _colour_now(self, track: Track) -> Colour:
        return relit(track.best.colour, track.light.floor, self.light.floor)

    def _same_colour(self, track: Track, reading: Reading) -> bool:
        return difference(self._colour_now(track), reading.colour, shade=2.0) < OTHER_COLOUR

    def _same_light(self, track: Track) -> bool:
        return _is_lit_alike(track.light.floor, self.light.floor)
