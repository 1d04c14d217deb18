"""How good a picture is, whether a set of dice will do, and what would make either better."""

import math
import statistics
from collections.abc import Sequence

import cv2

from device.events import Advice, Learned, Sight, Verdict
from device.vision.picture.arrays import Pixels
from device.vision.picture.close_ups import Pose
from device.vision.picture.pyramid import Pyramid
from device.vision.reader import TOO_BRIGHT, TOO_DARK, light_in
from device.vision.reading.classifier import Reading, classify
from device.vision.reading.pips import sharpness
from game.value import Value, replace

SOFT_FOCUS = 0.3
SMALL_DIE_PX = 26  # smaller dice begin to go unread
DIM_EXPOSURE = 50
GLARING_WASH = 100  # levels added to a top face
GLARING_SHARE = 0.01  # of the picture, burnt out to white
_BLURRED, _CRISP = 0.13, 0.42  # of `pips.sharpness`

OUT_OF_FOCUS = Advice(
    "Blurred: focus the camera on the dice",
    "The pips are blurred. Turn the lens, or set the camera's focus in config.toml, until they are crisp; "
    "a fixed-focus camera may need to go higher.",
)
GLARE = Advice(
    "Glare: move the lamp aside or shade it",
    "A lamp is mirrored in the dice or the tray. Move it to one side, or put a shade or paper over it.",
)
TOO_SMALL = Advice(
    "Dice look small: move the camera nearer",
    f"The dice are under {SMALL_DIE_PX} pixels wide. Move the camera nearer, or raise its resolution.",
)
DARK = Advice(TOO_DARK, "The picture is nearly black. Light the tray, or uncover the lens.")
BRIGHT = Advice(TOO_BRIGHT, "The picture is burnt out. Dim the light or shorten the camera's exposure.")

GOOD, FAIR = 0.85, 0.6  # the mean certainty of the dice, with an unsure one as 0

_HELP = {
    "fair": Advice(
        "May miss a die: add light or move the camera nearer",
        "Now and then one of these dice will be unsure. More light, a nearer camera or a plain floor of "
        "another colour would help.",
    ),
    "poor": Advice(
        "Hard to read: use dice with bolder pips",
        "These dice will often be unsure. Use a set whose pips stand out from a plain body, or try more "
        "light and a nearer camera.",
    ),
}


class Quality(Value):
    focus: float  # from 0 to 1, measured on the dice; with none, on the middle of the picture
    glare: bool
    advice: tuple[Advice, ...] = ()


def _focus(close_up: Pixels) -> float:
    return min(1.0, max(0.0, (sharpness(close_up) - _BLURRED) / (_CRISP - _BLURRED)))


def quality(pixels: Pixels, sight: Sight) -> Quality:
    picture, light = Pyramid(pixels), light_in(pixels)
    dice = [die for die in (*sight.dice, *sight.unsure) if die.doubt in ("", "colour", "emblem", "unclear")]
    poses = [Pose(die.x, die.y, die.size) for die in dice]
    if dice:
        focus = statistics.median_high(_focus(picture.close_up(pose)) for pose in poses)
    else:
        focus = _focus(
            picture.close_up(Pose(picture.width / 2, picture.height / 2, math.sqrt(picture.width)))
        )
    burnt = cv2.inRange(cv2.resize(pixels, (160, 120)), (250, 250, 250), (255, 255, 255)).mean() / 255
    glare = bool(burnt > GLARING_SHARE + sum(die.size**2 for die in dice) / pixels[..., 0].size)
    glare = glare or any(reading and reading.wash > GLARING_WASH for reading in classify(picture, poses))
    faults = (
        (DARK, light.exposure < DIM_EXPOSURE),
        (BRIGHT, light.trouble == TOO_BRIGHT),
        (GLARE, glare and light.trouble != TOO_BRIGHT),
        (OUT_OF_FOCUS, bool(dice) and focus < SOFT_FOCUS),
        (TOO_SMALL, bool(dice) and statistics.median(die.size for die in dice) < SMALL_DIE_PX),
    )
    return Quality(round(focus, 2), glare, tuple(advice for advice, found in faults if found))


def verdict_on(dice: Sequence[Reading], looks_like_another: bool) -> Verdict:
    certainty = statistics.mean(0.0 if die.doubt else die.certainty for die in dice)
    if certainty < FAIR:
        return "poor"
    return "good" if certainty >= GOOD and not looks_like_another else "fair"


def with_help(learned: Learned, about_the_picture: tuple[Advice, ...]) -> Learned:
    """Add what is wrong with the picture, and general help for a weak set that has no more exact cure."""
    advice = learned.advice + about_the_picture
    if learned.verdict == "poor" or (learned.verdict == "fair" and not advice):
        advice += (_HELP[learned.verdict],)
    return replace(learned, advice=advice)
