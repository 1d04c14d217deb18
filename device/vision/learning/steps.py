"""The first steps of calibration: the tray from an empty picture, and the viewpoint from the dice."""

import statistics
from collections.abc import Sequence

import cv2
import numpy as np

from device.events import Advice, Learned, Sight
from device.vision.calibration import Calibration
from device.vision.following.knocks import Move
from device.vision.learning.quality import quality
from device.vision.picture.arrays import Pixels
from device.vision.picture.plane import Box, Plane, plane_of
from device.vision.reader import light_in, sizes_about, survey
from device.vision.reading.classifier import Reading, classify
from device.vision.reading.viewpoints import (
    Shot,
    find_viewpoint,
    fits,
    is_propped_upright,
    possible_sides,
    stands_upright,
)
from game.value import replace

SMALLEST_TRAY = 0.3  # of the picture; a smaller floor is more likely a patch of pattern
SURELY_A_DIE = 0.95
SAME_DIE = 1.2  # die sides; a die's top lies this near to any face of it in the picture

NO_DICE = Advice(
    "No dice seen: roll the set into the tray",
    "No dice were seen. Roll one set into the tray and take your hand away.",
)
MIXED_COLOURS = Advice(
    "Mixed colours: roll one set, close together",
    "These dice are not all of one colour. Roll one set at a time, and keep a mixed set close together in "
    "its own place.",
)
TOO_NEAR = Advice(
    "Like the dice beside them: roll further away",
    "These dice look like another player's, and lie in the same place. Roll them further away, where "
    "you will keep them.",
)
NUMERALS = Advice(
    "These dice have numerals: use dice with pips",
    "These dice show numerals, which the box cannot read. It needs dice with pips.",
)
RAISE_THE_CAMERA = Advice(
    "Too low: raise the camera",
    "The camera sees the dice from too far aside to read their tops. Please raise the camera, so that it "
    "looks down at least as steeply as 30 degrees below level.",
)
NO_PICTURE = Advice("No picture: check the camera", "The camera has sent no picture yet. Check its cable.")
NOT_EMPTY = Advice(
    "Dice in the tray: take them out first", "The tray should be empty for this step. Take the dice out."
)


def tray_area(pixels: Pixels) -> Box:
    """The floor: all that is joined to the middle of the picture by smooth shading or by a like colour."""
    height, width = pixels.shape[:2]
    small = cv2.medianBlur(cv2.resize(pixels, (160, 120), interpolation=cv2.INTER_AREA), 5)
    tints = (small + 8.0) / (small + 8.0).sum(2, keepdims=True)
    alike = abs(tints - np.median(tints[40:80, 50:110], (0, 1))).sum(2) < 0.07
    smooth = np.zeros((122, 162), np.uint8)
    cv2.floodFill(small, smooth, (80, 60), (0,), (2, 2, 2), (2, 2, 2), cv2.FLOODFILL_MASK_ONLY | 4 | 1 << 8)
    floor = cv2.morphologyEx(smooth[1:-1, 1:-1] | alike, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    left, top, across, down = cv2.floodFill(floor, np.zeros_like(smooth), (80, 60), (2,))[3]
    if across * down < SMALLEST_TRAY * floor.size:
        return 0, 0, width, height
    return (
        left * width // 160,
        top * height // 120,
        (left + across) * width // 160,
        (top + down) * height // 120,
    )


def with_tray(pixels: Pixels, sight: Sight) -> tuple[Calibration, Learned]:
    """A new calibration, which knows the tray and no dice."""
    advice = quality(pixels, sight).advice
    if any(die.doubt in ("", "colour", "emblem") for die in (*sight.dice, *sight.unsure)):
        advice = (NOT_EMPTY, *advice)
    return Calibration(sight.width, sight.height, tray_area(pixels)), Learned(
        not light_in(pixels).trouble, advice=advice
    )


def _may_show_only_sides(shot: Shot) -> bool:
    """To a camera that is nearly level, sides look like tops from above, or agree by chance on a slant.

    They all stand upright, as thrown dice hardly ever do. So do dice laid out in a row, but those read well.
    """
    faces, plane = shot.faces, shot.picture.plane
    if not all(stands_upright(face, plane) for face in faces):
        return False
    return any(possible_sides(faces, plane)) or (len(faces) >= 3 and any(face.doubt for face in faces))


def with_viewpoint(
    calibration: Calibration, shots: Sequence[Shot], about: Plane | None = None
) -> Calibration | None:
    """With the viewpoint that these rolls show. None if dice could not be trusted from there."""
    found = None
    if not all(shot.picture.plane.is_flat and fits(shot.faces, shot.picture.plane, 2) for shot in shots):
        found = find_viewpoint(shots, about=about)
    if found and not found.is_readable:
        return None
    if not (found and is_propped_upright(found.viewpoint)) and all(map(_may_show_only_sides, shots)):
        return None
    plane = plane_of(found.viewpoint if found else None, calibration.width, calibration.height)
    return Move(calibration.plane, plane).of_calibration(calibration)


def _read_again(shot: Shot, plane: Plane, tray: Calibration | None) -> Sequence[Reading]:
    """All the dice of the shot's picture, on this plane."""
    if plane == shot.picture.plane or not shot.faces:
        return shot.faces
    move = Move(shot.picture.plane, plane)
    size = statistics.median(move.of(face.pose).size for face in shot.faces)
    return survey(shot.picture.seen_on(plane), tray, sizes_about(size))


def same_dice_on(plane: Plane, shot: Shot) -> list[Reading]:
    """The tops of the shot's dice on this plane, without any others that lie in its picture."""
    dice, same = list(_read_again(shot, plane, None)), []
    for face in shot.faces:
        was = shot.picture.plane.in_picture(face.pose)
        gaps = [was.apart(plane.in_picture(die.pose)) for die in dice]
        if gaps and min(gaps) < SAME_DIE:
            same.append(dice.pop(gaps.index(min(gaps))))
    return same


def dice_in(shot: Shot, calibration: Calibration) -> list[Reading]:
    """Every die in the shot's tray, on the calibration's plane, measured as exactly as it can be."""
    found = _read_again(shot, calibration.plane, replace(calibration, sets=()))
    picture, dice = shot.picture.seen_on(calibration.plane), [die for die in found if not die.doubt]
    for _ in range(2):  # each look finds the size more exactly
        dice = [die for die in classify(picture, [die.pose for die in dice]) if die and not die.doubt]
    # A set that is hard to read, or has numerals, must be seen too, for its owner to be told so.
    return dice + [die for die in found if die.doubt in ("unclear", "numeral") and die.belief > SURELY_A_DIE]
