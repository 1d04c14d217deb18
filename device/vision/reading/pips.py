"""Counts the pips of a close-up by plain OpenCV blob detection, as a check on the classifier."""

import math

import cv2
import numpy as np

from device.vision.picture.arrays import Pixels
from device.vision.picture.close_ups import CLOSE_UP_DIE_PX, Linear, middle_of

# Where the pips of each face lie, in steps from the middle of the die.
_CENTRE = ((0, 0),)
_DIAGONAL = ((-1, -1), (1, 1))
_CORNERS = (*_DIAGONAL, (-1, 1), (1, -1))
PIP_PLACES: dict[int, tuple[tuple[int, int], ...]] = {
    1: _CENTRE,
    2: _DIAGONAL,
    3: _DIAGONAL + _CENTRE,
    4: _CORNERS,
    5: _CORNERS + _CENTRE,
    6: (*_CORNERS, (-1, 0), (1, 0)),
}

# Lengths are in the close-up's pixels, where a die is 44 wide and a pip about 8.
_FACE = np.s_[7:-7, 7:-7]
LEAST_CONTRAST = 12  # grey levels
PIP_WIDTHS = range(4, 24)
FARTHEST_PIP = 0.37 * CLOSE_UP_DIE_PX
LAYOUT_SLACK = 0.14 * CLOSE_UP_DIE_PX


def find_pips(close_up: Pixels) -> list[complex]:
    """The round spots on the top face, as offsets from its middle."""
    die = middle_of(close_up, 1.05)
    means, spreads = cv2.meanStdDev(die[_FACE])
    channel = int(spreads.argmax())
    grey = cv2.blur(cv2.extractChannel(die, channel), (3, 3))
    # Pips cover less than half of a face, so they are dark if most pixels are lighter than the mean.
    mean, (darkest, lightest, *_) = means.item(channel), cv2.minMaxLoc(grey[_FACE])
    dark = 2 * np.count_nonzero(grey[_FACE] > int(mean)) > grey[_FACE].size
    ink = darkest if dark else lightest
    if abs(ink - mean) < LEAST_CONTRAST:
        return []
    mask = cv2.threshold(
        grey, mean + 0.45 * (ink - mean), 255, cv2.THRESH_BINARY_INV if dark else cv2.THRESH_BINARY
    )[1]
    pips = []
    for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(outline)
        x, y = left + (width - len(die)) / 2, top + (height - len(die)) / 2
        if max(abs(x), abs(y)) > FARTHEST_PIP:
            continue
        is_round = width in PIP_WIDTHS and height in PIP_WIDTHS and 0.6 < width / height < 1.67
        # A hole, such as the lamp's reflection in a glossy pip, winds the other way.
        solid = -cv2.contourArea(outline, oriented=True) > 0.4 * (width - 1) * (height - 1)
        if is_round and solid:
            pips.append(complex(x, y))
    return pips


def count_pips(close_up: Pixels) -> int:
    """The face that the pips make, or 0 if they lie as no face's do."""
    return _face_of(find_pips(close_up))


def _face_of(pips: list[complex]) -> int:
    if not 1 <= len(pips) <= 6:
        return 0
    middle = sum(pips) / len(pips)
    arms = [pip - middle for pip in pips]
    # Every face looks the same after a half turn, and only odd ones have a pip in the middle.
    paired = all(min(abs(arm + other) for other in arms) < LAYOUT_SLACK / 2 for arm in arms)
    central = sum(abs(arm) < LAYOUT_SLACK for arm in arms)
    corners = sum(min(abs(arm.real), abs(arm.imag)) > LAYOUT_SLACK / math.sqrt(2) for arm in arms)
    is_in_corners = corners == min(4, len(pips) - central) or len(pips) == 2  # an Eastern 2 stands upright
    fits = paired and central == len(pips) % 2 and is_in_corners
    return len(pips) if fits and abs(middle) < LAYOUT_SLACK else 0


def stretch_of_pips(close_up: Pixels) -> complex | None:
    """How far the corner pips of a 4 or a 5 are from a square, as `Linear.stretch` gives it."""
    pips = find_pips(close_up)
    if _face_of(pips) not in (4, 5):
        return None
    middle = sum(pips) / len(pips)
    arms = sorted((pip - middle for pip in pips), key=abs)[-4:]
    corners = [complex(math.copysign(1, arm.real), math.copysign(1, arm.imag)) for arm in arms]
    turn = sum(arm * corner.conjugate() for arm, corner in zip(arms, corners, strict=True))
    skew = sum(arm * corner for arm, corner in zip(arms, corners, strict=True))
    return Linear(turn, skew).stretch


def sharpness(close_up: Pixels) -> float:
    """The share of a pip's contrast that its edge gains in one pixel."""
    face = middle_of(close_up, 0.68)
    grey = cv2.extractChannel(face, int(cv2.meanStdDev(face)[1].argmax()))
    slopes = cv2.magnitude(*(each.astype(np.float32) for each in cv2.spatialGradient(grey)))
    darkest, lightest = cv2.minMaxLoc(grey)[:2]
    return (cv2.minMaxLoc(slopes)[1] + 1) / 8 / (lightest - darkest + 2)
